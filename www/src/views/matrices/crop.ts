// The part of the matrices that is magnified, the same for all of them.

import { computed, signal } from "@preact/signals";
import type { Crop, Heatmaps, Viewport } from "curvature-lab";
import { summary } from "../../engine/client";

const activeWeights = computed(() => summary.value.activeWeights);

/** A crop belongs to matrices of one size, and lapses when the model changes. */
export const zoomed = signal<Crop & { size: number }>();

export const LEAST_SPAN = 3;

export function moveCrop(size: number, { row, column, span }: Crop) {
  const within = (first: number) => Math.max(0, Math.min(size - span, Math.round(first)));
  zoomed.value = span < size ? { size, span, row: within(row), column: within(column) } : undefined;
}

export const cropOf = ({ size }: Heatmaps): Crop =>
  zoomed.peek()?.size === size ? (zoomed.peek() as Crop) : { row: 0, column: 0, span: size };

/** Magnifies about a spot given as shares of the heatmap's side. */
export function magnify(heatmaps: Heatmaps, factor: number, [across, down] = [0.5, 0.5]) {
  const { row, column, span } = cropOf(heatmaps);
  const next = Math.max(LEAST_SPAN, (factor > 1 ? Math.floor : Math.ceil)(span / factor));
  moveCrop(heatmaps.size, {
    span: next,
    row: row + down * (span - next),
    column: column + across * (span - next),
  });
}

/** What to ask the engine for, given the room for a row of three heatmaps. */
export function viewport(width: number): Viewport {
  const { size, ...crop } = zoomed.value ?? { size: -1, row: 0, column: 0, span: 0 };
  return {
    crop: size === activeWeights.value ? crop : undefined,
    resolution: Math.round(Math.max(128, width / 4.2)),
  };
}
