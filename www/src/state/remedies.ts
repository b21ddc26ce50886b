// For each way a step can go wrong, the button that puts it right.

import type { Command, Report, Summary } from "curvature-lab";
import type { Key } from "../locales";
import { keepFitted } from "./stepping";

/** A label, and commands to carry out as one action. */
export type Fix = [Key, ...Command[]];

const SAFEGUARD: Command = { type: "setOptimiser", safeguard: true };
const PRIOR: Fix = ["remedy.prior", { type: "setAlpha", alpha: 0.01 }];
const REDRAW: Fix = ["remedy.redraw", { type: "redraw" }];

function richer({ model, alpha }: Summary): Fix {
  if ((alpha ?? 0) > 0.01) return ["remedy.weakerPrior", { type: "setAlpha", alpha: 0.01 }];
  if (model.kind === "gaussian")
    return ["remedy.richer", { type: "setModel", model: { ...model, width: model.width / 2 } }];
  const degree = Math.min(12, model.kind === "polynomial" ? model.degree + 1 : 2);
  return ["remedy.richer", { type: "setModel", model: { kind: "polynomial", degree } }];
}

export function fixes({ step, cause, restarted }: Report, scene: Summary): Fix[] {
  if (restarted && !keepFitted.peek()) return [["evidence.fit", { type: "fit", steps: 2000 }]];
  if (!step) return [];
  const network = scene.model.kind === "network";
  const degenerate =
    cause?.kind === "silent" || cause?.kind === "twins" || scene.alpha !== 0 ? REDRAW : PRIOR;
  switch (step.outcome) {
    case "saddle":
      return [["remedy.escape", { type: "escape" }]];
    case "separable":
      return [PRIOR];
    case "flat":
      return [degenerate];
    case "singular":
      return [degenerate, ["remedy.safeguard", SAFEGUARD]];
    case "overflow":
      return [["remedy.safeguard", SAFEGUARD]];
    case "stalled":
      return scene.optimiser.method === "natural-gradient" || scene.optimiser.method === "newton"
        ? [["remedy.scale", { type: "setScaling", standardise: true }]]
        : [["remedy.natural", { type: "setOptimiser", method: "natural-gradient" }]];
    case "converged":
      return cause?.kind === "chance" ? [network && (scene.alpha ?? 0) < 1 ? REDRAW : richer(scene)] : [];
    case "moved":
      if (step.after < step.before) return [["remedy.retake", { type: "back" }, SAFEGUARD, { type: "step" }]];
      if (step.guard === "singular") return [degenerate];
      return step.guard === "overshoot" || step.guard === "indefinite"
        ? [["remedy.show", { type: "back" }]]
        : [];
  }
}
