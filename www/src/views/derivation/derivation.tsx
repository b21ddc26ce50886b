import type { CheckedDerivation, LineText } from "curvature-lab";
import { useLayoutEffect } from "preact/hooks";
import { setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { act } from "../../state/act";
import { type Family, misprint, opened, revealed } from "../../state/derivation";
import { explainRefusal } from "../../state/refusals";
import { selectedEntry, selectedPoint, spotlight } from "../../state/selection";
import { Choice } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { useLend } from "../../ui/lend";
import { useSize, whileResizing } from "../../ui/size";
import { Says, T } from "../../ui/text";
import { chooseSymbol, Glossary } from "./glossary";
import { LineView } from "./line-view";
import { chosenSymbol, DERIVATIONS, family, lineCount, modelFamily, reveal } from "./reveal";
import { SYMBOLS, type SymbolName } from "./symbols";

function Pager({ count, total }: { count: number; total: number }) {
  const open = (name: Family) => {
    opened.value = name === modelFamily.value ? undefined : name;
    chosenSymbol.value = undefined;
  };
  return (
    <div class="row wrap pager">
      {(["basis", "network"] as const).map((name) => (
        <Choice key={name} on={family.value === name} pick={() => open(name)}>
          <T k={`derive.${name}`} />
        </Choice>
      ))}
      <span class="spacer hint">{total > 0 && `${count} / ${total}`}</span>
      <IconButton icon="up" label="derive.previous" disabled={count === 1} onClick={() => reveal(-1)} />
      <button type="button" class="remedy" disabled={count >= total} onClick={() => reveal(1)}>
        <T k="derive.next" />
      </button>
      <button type="button" disabled={count >= total} onClick={() => reveal(total)}>
        <T k="derive.all" />
      </button>
    </div>
  );
}

function OtherModel() {
  const use = async () => {
    await act({
      type: "setModel",
      model: family.value === "network" ? { kind: "network", hidden: 2 } : { kind: "linear" },
    });
    opened.value = undefined;
  };
  return (
    <>
      <T k="derive.otherModel" />
      <button type="button" class="remedy" onClick={use}>
        <T k={`derive.use.${family.value}`} />
      </button>
    </>
  );
}

function useSpotlight(checked?: CheckedDerivation) {
  const meaning = chosenSymbol.value && SYMBOLS[chosenSymbol.value];
  const [k = 1, j = 1] = checked?.indices ?? [];
  const { plot, diagram } = (checked && meaning) || {};
  const point = checked?.lines.length ? checked.point : undefined;
  useLend(
    spotlight,
    { point, quantity: plot && [plot, k, j], weights: diagram && ((weight) => diagram(weight, k, j)) },
    {},
    [plot, diagram, k, j, point],
  );
}

const NO_LINES: LineText[] = [];

function useLines(name: string) {
  const { value, query } = useAnswer({ type: "derivationText", name }, []);
  const lines = query?.name === name ? value : undefined;
  useLend(lineCount, lines?.length, undefined, [lines]);
  return lines ?? NO_LINES;
}

export function Derivation() {
  const [list, size] = useSize<HTMLOListElement>();
  const [name, count] = [DERIVATIONS[family.value], revealed.value[family.value]];
  const lines = useLines(name);
  const fits = family.value === modelFamily.value;
  const focus = { point: selectedPoint.value, entry: selectedEntry.value, misprint: misprint.value };
  const { value: checked, query, refusal, stale } = useAnswer(fits && { type: "derive", name, ...focus });
  useSpotlight(checked);
  const about = family.value === "basis" && setup.value.outputs > 1 ? "outputs" : family.value;
  useLayoutEffect(() => {
    const [box, last] = [list.current, list.current?.lastElementChild as HTMLElement | null];
    const scroll = () => box && last && box.scrollTo({ top: last.offsetTop });
    scroll();
    // Equations are fitted to their width, and to a font that was not yet loaded, a little later.
    whileResizing(document.fonts.ready.then(() => new Promise(requestAnimationFrame)).then(scroll));
  }, [count, lines, checked === undefined, size]);
  const pickSymbol = ({ target }: Event) => {
    const symbol = (target as Element).closest<HTMLElement>("[data-symbol]")?.dataset.symbol;
    if (symbol) chooseSymbol(symbol as SymbolName);
  };
  return (
    <>
      <Pager count={count} total={lines.length} />
      <div class="row wrap hint focus" data-stale={stale}>
        {!fits && <OtherModel />}
        {refusal && <Says message={explainRefusal(refusal)} />}
        {checked && (
          <T
            k={checked.lines.length > 0 ? `derive.focus.${about}` : "derive.empty"}
            point={checked.point + 1}
            j={checked.indices[1]}
            output={checked.indices[0]}
          />
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ol class="lines" ref={list} tabIndex={0} onPointerUp={pickSymbol}>
        {lines.slice(0, count).map((line) => (
          <LineView
            key={line.id}
            line={line}
            checked={checked?.lines.find(({ id }) => id === line.id)}
            misprinted={query?.misprint ?? focus.misprint}
            stale={stale}
          />
        ))}
      </ol>
      {chosenSymbol.value && <style>{`[data-symbol="${chosenSymbol.value}"]{color:var(--accent)}`}</style>}
      <Glossary symbols={(lines[count - 1]?.symbols ?? []) as SymbolName[]} derivation={checked} />
    </>
  );
}
