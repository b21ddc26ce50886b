// Kinds of command and query that the page and the worker treat alike.

import type { Command, Query } from "curvature-lab";

export const POINT_EDITS: Command["type"][] = [
  "addPoint",
  "spray",
  "movePoint",
  "setClass",
  "removePoint",
  "erase",
];

/** The plot and ln p are quick, and have no button to ask for them again, so they are never cancelled. */
export const isEssential = ({ type }: Query) => type === "score" || type === "surface";
