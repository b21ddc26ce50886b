// The symbols of the derivations, and where each one lives.

import type { MatrixKind, Quantity, Weight } from "curvature-lab";

interface Meaning {
  tex: string;
  /** What the halos show, for the output and the unit or function in focus. */
  plot?: Quantity;
  diagram?(weight: Weight, k: number, j: number): boolean;
  heatmap?: { shown: MatrixKind; part: "all" | "diagonal" | "hidden" | "output" };
}

const whole = (shown: MatrixKind) => ({ shown, part: "all" }) as const;

const MEANINGS = {
  w: { tex: "\\mathbf w", diagram: () => true },
  phi: {
    tex: "\\boldsymbol\\phi_n",
    plot: "phi",
    diagram: (w, _, i) => w.input === i,
  },
  design: { tex: "\\boldsymbol\\Phi", plot: "phi" },
  output: { tex: "y_n", plot: "z" },
  t: { tex: "t", plot: "t" },
  B: { tex: "\\mathbf B", plot: "omega" },
  A: { tex: "\\mathbf A", heatmap: { shown: "fisher", part: "diagonal" } },
  H: { tex: "\\mathbf H", heatmap: whole("hessian") },
  working: { tex: "\\hat{\\mathbf t}", plot: "delta" },
  x: { tex: "x_{pi}", diagram: (w) => w.layer === 0 },
  a: { tex: "a_{ji}", diagram: (w) => w.layer === 0, heatmap: { shown: "hessian", part: "hidden" } },
  b: { tex: "b_{kj}", diagram: (w) => w.layer === 1, heatmap: { shown: "hessian", part: "output" } },
  y: { tex: "y_{pj}", plot: "y", diagram: (w, _, j) => (w.layer === 0 ? w.unit : w.input) === j },
  z: { tex: "z_{pk}", plot: "z", diagram: (w, k) => w.layer === 1 && w.unit === k },
  u: { tex: "u_{pk}", plot: "logit" },
  delta: { tex: "\\delta_{pk}", plot: "delta" },
  nu: { tex: "\\nu_{pj}", plot: "nu" },
  omega: { tex: "\\omega_{pk}", plot: "omega" },
  sigma: {
    tex: "\\sigma_{pj}",
    plot: "sigma",
    diagram: (w, _, j) => w.layer === 1 && w.input === j,
  },
  chi: { tex: "\\chi_{pmj}", plot: "chi" },
  bracket: { tex: "[m{=}j]", heatmap: whole("residual") },
  outputs: { tex: "[n{=}k]", heatmap: { shown: "fisher", part: "output" } },
  F: { tex: "F", heatmap: whole("fisher") },
  R: { tex: "R", heatmap: whole("residual") },
  target: { tex: "t", plot: "t" },
  logit: { tex: "u", plot: "logit" },
  probability: { tex: "z", plot: "z" },
  beta: { tex: "\\beta" },
  pull: { tex: "\\delta", plot: "delta" },
  Omega: { tex: "\\Omega", plot: "omega" },
  J: { tex: "J" },
  bend: { tex: "\\partial^2u", heatmap: whole("residual") },
} satisfies Record<string, Meaning>;

export type SymbolName = keyof typeof MEANINGS;
export const SYMBOLS: Record<SymbolName, Meaning> = MEANINGS;
