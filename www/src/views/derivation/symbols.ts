// The symbols of both derivations, and where each one lives.

import type { Factor, Shown, Weight } from "curvature-lab";

interface Meaning {
  tex: string;
  /** Its value at each point, given the output and the unit or function in focus. */
  plot?(k: number, j: number): Factor;
  diagram?(weight: Weight, k: number, j: number): boolean;
  heatmap?: { shown: Shown; part: "all" | "diagonal" | "hidden" | "output" };
}

const whole = (shown: Shown) => ({ shown, part: "all" }) as const;

const MEANINGS = {
  w: { tex: "\\mathbf w", diagram: () => true },
  phi: {
    tex: "\\boldsymbol\\phi_n",
    plot: (k, i) => ({ name: "phi", k, i }),
    diagram: (w, _, i) => "i" in w && w.i === i,
  },
  design: { tex: "\\boldsymbol\\Phi", plot: (k, i) => ({ name: "phi", k, i }) },
  output: { tex: "y_n", plot: (k) => ({ name: "z", k }) },
  t: { tex: "t", plot: (k) => ({ name: "t", k }) },
  B: { tex: "\\mathbf B", plot: (k) => ({ name: "omega", k }) },
  A: { tex: "\\mathbf A", heatmap: { shown: "fisher", part: "diagonal" } },
  H: { tex: "\\mathbf H", heatmap: whole("hessian") },
  working: { tex: "\\hat{\\mathbf t}", plot: (k) => ({ name: "delta", k }) },
  x: { tex: "x_{pi}", diagram: (w) => w.letter === "a" },
  a: { tex: "a_{ji}", diagram: (w) => w.letter === "a", heatmap: { shown: "hessian", part: "hidden" } },
  b: { tex: "b_{kj}", diagram: (w) => w.letter === "b", heatmap: { shown: "hessian", part: "output" } },
  y: { tex: "y_{pj}", plot: (_, j) => ({ name: "y", j }), diagram: (w, _, j) => "j" in w && w.j === j },
  z: { tex: "z_{pk}", plot: (k) => ({ name: "z", k }), diagram: (w, k) => "k" in w && w.k === k },
  u: { tex: "u_{pk}", plot: (k) => ({ name: "logit", k }) },
  delta: { tex: "\\delta_{pk}", plot: (k) => ({ name: "delta", k }) },
  nu: { tex: "\\nu_{pj}", plot: (_, j) => ({ name: "nu", j }) },
  omega: { tex: "\\omega_{pk}", plot: (k) => ({ name: "omega", k }) },
  sigma: {
    tex: "\\sigma_{pj}",
    plot: (_, j) => ({ name: "sigma", j }),
    diagram: (w, _, j) => w.letter === "b" && w.j === j,
  },
  chi: { tex: "\\chi_{pmj}", plot: (_, j) => ({ name: "chi", m: j, j }) },
  bracket: { tex: "[m{=}j]", heatmap: whole("residual") },
  outputs: { tex: "[n{=}k]", heatmap: { shown: "fisher", part: "output" } },
  F: { tex: "F", heatmap: whole("fisher") },
} satisfies Record<string, Meaning>;

export type SymbolName = keyof typeof MEANINGS;
export const SYMBOLS: Record<SymbolName, Meaning> = MEANINGS;
