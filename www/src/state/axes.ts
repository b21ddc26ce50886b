// What the plot's axes are called.

import type { Summary } from "curvature-lab";

/** A curve's height is the equations' t, unless it has a name of its own. */
export function axisNames({
  axes: [across, up],
  nature,
}: Pick<Summary, "axes" | "nature">): [string, string] {
  return [across.name, nature.isCurve && up.name === "x2" ? "t" : up.name];
}
