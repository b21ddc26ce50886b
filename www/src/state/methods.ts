import type { Method, Optimiser, Settings, Summary } from "curvature-lab";

export const METHODS: Method[] = [
  "newton",
  "natural-gradient",
  "gradient",
  "momentum",
  "adam",
  "diagonal",
  "unitwise",
  "kfac",
  "hessian-free",
  "saddle-free",
  "empirical-fisher",
];

/** The race always lists these. */
export const MAIN_METHODS = METHODS.slice(0, 3);

/** A race for a model that is too large for a matrix. */
export const MATRIX_FREE: Method[] = ["gradient", "adam", "hessian-free"];

export const hasInertia = (method: Method) => method === "momentum" || method === "adam";

/** A method with the scene's other settings. The engine gives it the rate that the scene has for it. */
export function entrant({ damping, safeguard, batch, iterations }: Settings, method: Method) {
  return { method, damping, safeguard, batch, iterations } satisfies Optimiser;
}

/** The optimiser to take to other data. A default rate follows that data, and so must one that no safeguard checks. */
export function carriedOptimiser({ optimiser, rates }: Pick<Summary, "optimiser" | "rates">): Optimiser {
  const kept = rates.filter(([method]) => optimiser.batch === undefined && !hasInertia(method));
  return { ...entrant(optimiser, optimiser.method), rates: Object.fromEntries(kept) };
}
