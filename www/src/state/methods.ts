import type { Method } from "curvature-lab";

export const METHODS: Method[] = [
  "newton",
  "natural-gradient",
  "gradient",
  "unitwise",
  "saddle-free",
  "empirical-fisher",
];
