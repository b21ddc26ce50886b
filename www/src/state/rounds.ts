// Rounds of learning α, counted without the steps that share their timeline.

import type { Summary } from "curvature-lab";

/** The count at each of the summary's rounds, from 1. */
export function roundCounts({ rounds, frames }: Pick<Summary, "rounds" | "frames">) {
  let count = 0;
  return Array.from(rounds, (number) => {
    // A long timeline is thinned, so a frame also stands for those dropped just before it.
    count += number - (frames[frames.indexOf(number) - 1] ?? number - 1);
    return count;
  });
}
