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
    // A column's name may reach only halfway across the gap to the next heatmap.
    const inset = side === "row" ? 0 : wide / 2 - 0.55 * em;
    const first = Math.max(0, Math.ceil(inset / cell - 0.5));
    const isShown = (i: number) =>
      i >= first && (i - first) % every === 0 && (i + 0.5) * cell <= length - inset;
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
            isShown(i) && (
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

/** Moves ascending places until they are `gap` apart, without passing `end`. */
function spaced(places: number[], gap: number, end: number) {
  let last = -Infinity;
  return places.map((place, i) => {
    last = Math.min(Math.max(place, last + gap), end - gap * (places.length - 1 - i));
    return last;
  });
}

/** A bracket under each layer's columns. All have their names or, if one has no room for that, their letters. */
export function LayerNames({ heatmaps: { crop, layers }, side }: { heatmaps: Heatmaps; side: number }) {
  const em = rem.value;
  const pixel = (place: number) => Math.max(0, Math.min(side, ((place - crop.column) * side) / crop.span));
  const blocks = layers
    .map((block) => ({ ...block, left: pixel(block.start), right: pixel(block.end) }))
    .filter(({ left, right }) => right > left);
  const inWords = blocks.every(({ left, right }) => right - left > 2.9 * em);
  const middles = spaced(
    blocks.map(({ left, right }) => (left + right) / 2),
    0.6 * em,
    side,
  );
  return (
    <svg class="layer-names" aria-hidden="true" width={side} height={LAYER_NAMES_HEIGHT * em}>
      {blocks.map(({ layer, letter, isOutput, left, right }, i) => {
        const name = isOutput ? t("matrix.outputLayer") : t("matrix.layer", { layer: layer + 1 });
        const inset = Math.min(1.5, (right - left) / 4);
        return (
          <g key={layer}>
            <path d={`M${left + inset} 0v${0.25 * em}H${right - inset}V0`} />
            <text class={inWords ? "" : "letter"} x={middles[i]} y={em}>
              {inWords ? name : letter}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
