// Which three matrices stand side by side.

import { signal } from "@preact/signals";
import type { Crop, MatrixKind } from "curvature-lab";
import type { Key } from "../locales";

export const MATRICES: MatrixKind[] = [
  "hessian",
  "fisher",
  "residual",
  "unitwise-fisher",
  "empirical-fisher",
];

export interface Term {
  title: Key;
  /** The matrix whose cells these are, if they can be opened. */
  shown?: MatrixKind;
  /** The sign that joins it to the one before. */
  operator?: string;
}

export const COMPARISONS = {
  split: [
    { title: "matrix.hessian", shown: "hessian" },
    { title: "matrix.fisher", shown: "fisher", operator: "=" },
    { title: "matrix.residual", shown: "residual", operator: "−" },
  ],
  fishers: [
    { title: "matrix.fisher", shown: "fisher" },
    { title: "matrix.unitwise-fisher", shown: "unitwise-fisher" },
    { title: "matrix.empirical-fisher", shown: "empirical-fisher" },
  ],
  redrawn: [
    { title: "matrix.meanHessian" },
    { title: "matrix.fisher", operator: "=" },
    { title: "matrix.meanResidual", operator: "−" },
  ],
} satisfies Record<string, Term[]>;

export type Comparison = keyof typeof COMPARISONS;

export const comparison = signal<Comparison>("split");

/** How many times the labels have been drawn, when they are redrawn. */
export const draws = signal(1);
/** The magnified part. A crop belongs to matrices of one size, and lapses when the model changes. */
export const zoomed = signal<Crop & { size: number }>();
