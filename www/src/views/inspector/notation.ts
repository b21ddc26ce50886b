// The engine's quantities in each source's notation. `y` is PRML's output but Kurita's hidden unit.

import type { Quantity, Summary } from "curvature-lab";

const PRML: Partial<Record<Quantity, string>> = { z: "y", delta: "t-y", omega: "B" };

/** The name of a whole row of values at a point. */
export function rowTex(quantity: Quantity, { model }: Pick<Summary, "model">) {
  const own = model.kind === "network" ? undefined : PRML[quantity];
  return own ?? (quantity.length > 1 ? `\\${quantity}` : quantity);
}
