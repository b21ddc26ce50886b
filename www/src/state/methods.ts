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

export const hasInertia = (method: Method) => method === "momentum" || method === "adam";

/** A method with the scene's other settings. The engine gives it the rate that the scene has for it. */
export function entrant({ damping, safeguard, batch, iterations }: Settings, method: Method) {
  return { method, damping, safeguard, batch, iterations } satisfies Optimiser;
}

/** The optimiser to take to other data. A rate that the user has not chosen follows that data. */
export function carriedOptimiser({ optimiser, rates }: Pick<Summary, "optimiser" | "rates">): Optimiser {
  return { ...entrant(optimiser, optimiser.method), rates: Object.fromEntries(rates) };
}
