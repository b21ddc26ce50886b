// The weights' names along a heatmap's side: as many as fit.

import type { Heatmaps } from "curvature-lab";
import { t } from "../../locales";
import { memo } from "../../ui/memo";
import { rem } from "../../ui/size";
import { splitLabel, WeightName } from "../parts/symbols";

/** Room for the longest name, in pixels. */
export const labelWidth = (labels: string[]) =>
  rem.value * (0.62 + 0.39 * Math.max(1, ...labels.map((label) => splitLabel(label)[1].length)));

export const Labels = memo(
  ({ labels, length, side }: { labels: string[]; length: number; side: "row" | "column" }) => {
    const [em, cell, wide] = [rem.value, length / labels.length, labelWidth(labels)];
    const needed = side === "row" ? 0.8 * em : wide - 0.1 * em;
    const every = needed <= cell ? 1 : Math.ceil((needed + 0.5 * em) / cell);
    const size =
      side === "row" ? { width: wide + 0.25 * em, height: length } : { width: length, height: 1.2 * em };
    const place = (at: number) =>
      side === "row"
        ? { x: wide, y: at + 0.2 * em, "text-anchor": "end" }
        : { x: at, y: 0.8 * em, "text-anchor": "middle" };
    return (
      <svg class="labels" aria-hidden="true" {...size}>
        {labels.map(
          (label, i) =>
            i % every === 0 && (
              <text key={label} {...place((i + 0.5) * cell)}>
                <WeightName label={label} />
              </text>
            ),
        )}
      </svg>
    );
  },
  ({ labels, length }) => [labels.join(), length],
);

/** In rem. */
export const LAYER_NAMES_HEIGHT = 1.2;

/** A bracket under each layer's columns, with its name or, where there is no room for that, its letter. */
export function LayerNames({ heatmaps: { crop, layers }, side }: { heatmaps: Heatmaps; side: number }) {
  const em = rem.value;
  const pixel = (place: number) => Math.max(0, Math.min(side, ((place - crop.column) * side) / crop.span));
  return (
    <svg class="layer-names" aria-hidden="true" width={side} height={LAYER_NAMES_HEIGHT * em}>
      {layers.map(({ layer, letter, isOutput, start, end }) => {
        const [left, right] = [pixel(start) + 1.5, pixel(end) - 1.5];
        const name = isOutput ? t("matrix.outputLayer") : t("matrix.layer", { layer: layer + 1 });
        if (right <= left) return null;
        return (
          <g key={layer}>
            <path d={`M${left} 0v${0.25 * em}H${right}V0`} />
            {right - left > 2.9 * em ? (
              <text x={(left + right) / 2} y={em}>
                {name}
              </text>
            ) : (
              right - left > 0.3 * em && (
                <text class="letter" x={(left + right) / 2} y={em}>
                  {letter}
                </text>
              )
            )}
          </g>
        );
      })}
    </svg>
  );
}
