// Kinds of command that the page and the worker treat alike.

import type { Command } from "curvature-lab";

export const POINT_EDITS: Command["type"][] = [
  "addPoint",
  "spray",
  "movePoint",
  "setClass",
  "removePoint",
  "erase",
];
