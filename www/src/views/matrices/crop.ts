// The part of the matrices that is magnified, the same for all of them.

import { computed } from "@preact/signals";
import type { Crop, Heatmaps, Viewport } from "curvature-lab";
import { summary } from "../../engine/client";
import { zoomed } from "../../state/comparison";

const activeWeights = computed(() => summary.value.activeWeights);

export const LEAST_SPAN = 3;

export function moveCrop(size: number, { row, column, span }: Crop) {
  const within = (first: number) => Math.max(0, Math.min(size - span, Math.round(first)));
  zoomed.value = span < size ? { size, span, row: within(row), column: within(column) } : undefined;
}

export const cropOf = ({ size }: Heatmaps): Crop =>
  zoomed.peek()?.size === size ? (zoomed.peek() as Crop) : { row: 0, column: 0, span: size };

/** The crop before it was rounded to whole cells, so that many slight zooms add up to what one would do. */
let exact: Crop = { row: 0, column: 0, span: 0 };

/** Magnifies about a spot given as shares of the heatmap's side. */
export function magnify(heatmaps: Heatmaps, factor: number, [across, down] = [0.5, 0.5]) {
  const shown = cropOf(heatmaps);
  const carriesOn = (["row", "column", "span"] as const).every(
    (part) => Math.abs(exact[part] - shown[part]) < 1,
  );
  const { row, column, span } = carriesOn ? exact : shown;
  const next = Math.max(LEAST_SPAN, Math.min(heatmaps.size, span / factor));
  exact = { span: next, row: row + down * (span - next), column: column + across * (span - next) };
  moveCrop(heatmaps.size, { ...exact, span: Math.round(next) });
}

/** What to ask the engine for, given the room for a row of three heatmaps. */
export function viewport(width: number): Viewport {
  const { size, ...crop } = zoomed.value ?? { size: -1, row: 0, column: 0, span: 0 };
  return {
    crop: size === activeWeights.value ? crop : undefined,
    resolution: Math.round(Math.max(128, width / 4.2)),
  };
}
