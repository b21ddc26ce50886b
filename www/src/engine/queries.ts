// Kinds of query that the page and the worker treat alike.

import type { Query } from "curvature-lab";

/** The plot, ln p and a derivation's text are quick and cannot be asked for again, so they are never cancelled. */
export const isEssential = ({ type }: Query) =>
  type === "score" || type === "surface" || type === "derivationText";
