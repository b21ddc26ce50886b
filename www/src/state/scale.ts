// The colour scale that matrices shown together share.

import { signal } from "@preact/signals";

export const lockedPeak = signal<number>();
export const logarithmic = signal(false);

/** How many powers of ten the signed-logarithmic scale spans on each side. */
const DECADES = 4;

/** Maps an entry to between −1 and 1. */
export function shareOf(peak: number) {
  const top = peak || 1;
  if (!logarithmic.value) return (value: number) => value / top;
  const range = 10 ** DECADES;
  return (value: number) =>
    (Math.sign(value) * Math.log1p((Math.abs(value) / top) * range)) / Math.log1p(range);
}
