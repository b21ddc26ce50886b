// Kinds of query that the page and the worker treat alike.

import type { Query } from "curvature-lab";

/** The plot and ln p are quick, and have no button to ask for them again, so they are never cancelled. */
export const isEssential = ({ type }: Query) => type === "score" || type === "surface";
