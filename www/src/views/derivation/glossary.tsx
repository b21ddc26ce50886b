// The symbols of the latest line, and the meaning of the one that is chosen.

import type { CheckedDerivation } from "curvature-lab";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { diagramShown } from "../../state/layout";
import { Choice } from "../../ui/fields";
import { rem } from "../../ui/size";
import { T, Tex } from "../../ui/text";
import { Cells } from "../matrices/cells";
import { chosenSymbol } from "./reveal";
import { SYMBOLS, type SymbolName } from "./symbols";

export function chooseSymbol(name: SymbolName) {
  chosenSymbol.value = chosenSymbol.value === name ? undefined : name;
  if (chosenSymbol.value && SYMBOLS[name].diagram && !SYMBOLS[name].plot) diagramShown.value = true;
}

function Place({ shown, part }: NonNullable<(typeof SYMBOLS)[SymbolName]["heatmap"]>) {
  const heatmaps = useAnswer({ type: "heatmaps", shown: [shown], viewport: { resolution: 96 } }).value;
  if (!heatmaps?.size) return null;
  const side = 5 * rem.value;
  const split =
    (side * (heatmaps.layers.find((layer) => layer.isOutput)?.start ?? heatmaps.size)) / heatmaps.size;
  const outline = {
    all: `M0 0H${side}V${side}H0z`,
    diagonal: `M0 0L${side} ${side}`,
    hidden: `M0 0H${split}V${split}H0z`,
    output: `M${split} ${split}H${side}V${side}H${split}z`,
  };
  return (
    <Cells
      name={t(`matrix.${shown}`)}
      values={heatmaps.matrices[0] ?? []}
      columns={heatmaps.cells}
      peak={heatmaps.peak}
      width={side}
      height={side}
    >
      <path class="pointed" d={outline[part]} />
    </Cells>
  );
}

export function Glossary({ symbols, derivation }: { symbols: SymbolName[]; derivation?: CheckedDerivation }) {
  const chosen = chosenSymbol.value;
  const place = chosen && derivation && SYMBOLS[chosen].heatmap;
  const j = derivation?.indices[1] ?? 1;
  return (
    <div class="glossary">
      <div class="spacer">
        <div class="row wrap">
          <span class="hint">
            <T k="derive.symbols" />
          </span>
          {symbols.map((name) => (
            <Choice key={name} on={chosen === name} pick={() => chooseSymbol(name)}>
              <Tex tex={SYMBOLS[name].tex} />
              <span class="unseen">{t(`symbol.${name}`, { j })}</span>
            </Choice>
          ))}
        </div>
        {chosen && (
          <p>
            <Tex tex={SYMBOLS[chosen].tex} />: <T k={`symbol.${chosen}`} j={j} />
          </p>
        )}
      </div>
      {place && <Place {...place} />}
    </div>
  );
}
