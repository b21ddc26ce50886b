// What is selected. There is one selection, and every panel shows it.

import { signal } from "@preact/signals";

export const selectedPoint = signal<number>();

export function clearSelection() {
  selectedPoint.value = undefined;
}
