import type { CheckedDerivation, LineText } from "curvature-lab";
import { useLayoutEffect } from "preact/hooks";
import { setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import type { Key } from "../../locales";
import { FAMILIES, type Family, misprint, opened, revealed } from "../../state/derivation";
import { explainRefusal } from "../../state/refusals";
import { selectedEntry, selectedPoint, spotlight } from "../../state/selection";
import { Choice } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { useLend } from "../../ui/lend";
import { useSize, whileResizing } from "../../ui/size";
import { Says, T } from "../../ui/text";
import { chooseSymbol, Glossary } from "./glossary";
import { LineView } from "./line-view";
import { OtherModel } from "./other-model";
import { chosenSymbol, family, lineCount, modelFamily, nameOf, reveal } from "./reveal";
import { SYMBOLS, type SymbolName } from "./symbols";

function Pager({ count, total }: { count: number; total: number }) {
  const open = (name: Family) => {
    opened.value = name === modelFamily.value ? undefined : name;
    chosenSymbol.value = undefined;
  };
  return (
    <div class="row wrap pager">
      <div class="row sources">
        {FAMILIES.map((name) => (
          <Choice key={name} on={family.value === name} pick={() => open(name)}>
            <T k={`derive.${name}`} />
          </Choice>
        ))}
      </div>
      <div class="row spacer">
        <span class="spacer hint">{total > 0 && `${count} / ${total}`}</span>
        <IconButton icon="up" label="derive.previous" disabled={count === 1} onClick={() => reveal(-1)} />
        <button type="button" class="remedy" disabled={count >= total} onClick={() => reveal(1)}>
          <T k="derive.next" />
        </button>
        <button type="button" disabled={count >= total} onClick={() => reveal(total)}>
          <T k="derive.all" />
        </button>
      </div>
    </div>
  );
}

function focusKey(): Key {
  const hasOutputs = setup.value.outputs > 1;
  return `derive.focus.${family.value === "basis" && hasOutputs ? "outputs" : family.value}`;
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
  const [name, count] = [nameOf(family.value), revealed.value[family.value]];
  const lines = useLines(name);
  const unfit = family.value !== "general" && family.value !== modelFamily.value && family.value;
  const focus = { point: selectedPoint.value, entry: selectedEntry.value, misprint: misprint.value };
  const { value, query, refusal, stale } = useAnswer(!unfit && { type: "derive", name, ...focus });
  const checked = query?.name === name ? value : undefined;
  useSpotlight(checked);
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
        {unfit && <OtherModel source={unfit} />}
        {refusal && <Says message={explainRefusal(refusal)} />}
        {checked && (
          <T
            k={checked.lines.length > 0 ? focusKey() : "derive.empty"}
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
