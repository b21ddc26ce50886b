// What is selected. There is one selection, and every panel shows it.

import { computed, signal } from "@preact/signals";
import type { Entry, ModeEffect, Quantity, Weight } from "curvature-lab";
import { selectedMode } from "./landscape";

export const selectedPoint = signal<number>();

/** A cell, an entry of the gradient or, if `weight`, the weight in that row. */
export const selectedEntry = signal<Entry & { weight?: boolean }>();

export const selectedWeights = computed(() => {
  const entry = selectedEntry.value;
  return entry ? [entry.row, entry.column] : [];
});

export function selectWeight(place: number) {
  selectedEntry.value = { row: place, column: place, weight: true };
}

/** What the open view wants the plot and the diagram to point out. */
export interface Spotlight {
  point?: number;
  quantity?: [Quantity, output: number, unit: number];
  weights?(weight: Weight): boolean;
  /** Points whose label is shown as redrawn. */
  redrawn?: number[];
  /** Other boundaries, each with the class that styles its line. */
  ghosts?: { line: string; boundary: Float64Array[] }[];
  effect?: ModeEffect;
}

export const spotlight = signal<Spotlight>({});

export function clearSelection() {
  selectedPoint.value = undefined;
  selectedEntry.value = undefined;
  selectedMode.value = undefined;
}
