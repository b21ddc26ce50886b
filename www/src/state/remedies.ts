// For each way a step can go wrong, the button that puts it right.

import type { Command, Report, Summary } from "curvature-lab";
import type { Key } from "../locales";
import { keepFitted } from "./stepping";

/** A label, and commands to carry out as one action. */
export type Fix = [Key, ...Command[]];

const SAFEGUARD: Command = { type: "setOptimiser", safeguard: true };
const FIT: Command = { type: "fit", steps: 2000 };
const PRIOR: Fix = ["remedy.prior", { type: "setAlpha", alpha: 0.01 }];
const TUNE: Fix = ["remedy.tune", { type: "rewind" }, { type: "tuneRate" }];
const REDRAW: Fix = ["remedy.redraw", { type: "redraw" }];

export function fixes({ step, cause, restarted }: Report, scene: Summary): Fix[] {
  if (restarted && !keepFitted.peek()) return [["evidence.fit", FIT]];
  if (!step) return [];
  const isUnitAtFault = cause?.kind === "silent" || cause?.kind === "twins" || cause?.kind === "dead";
  const degenerate = isUnitAtFault || scene.alpha !== 0 ? REDRAW : PRIOR;
  switch (step.outcome) {
    case "saddle":
      return [["remedy.escape", { type: "escape" }]];
    case "separable":
      return [PRIOR];
    case "flat":
      return [degenerate];
    case "singular":
      return scene.isBlind ? [degenerate] : [degenerate, ["remedy.safeguard", SAFEGUARD]];
    case "overflow":
      return [scene.isBlind ? TUNE : ["remedy.safeguard", SAFEGUARD]];
    case "diverged":
      return scene.isBlind ? [TUNE] : [TUNE, ["remedy.safeguard", SAFEGUARD]];
    case "stalled":
      return scene.optimiser.method === "natural-gradient" || scene.optimiser.method === "newton"
        ? [["remedy.scale", { type: "setScaling", standardise: true }]]
        : [["remedy.natural", { type: "setOptimiser", method: "natural-gradient" }]];
    case "converged":
    case "kink":
      if (cause?.kind === "misfit") return [["remedy.noise", { type: "setBeta", beta: cause.beta }, FIT]];
      // A fit at chance gets a cure that has been tried, once one is found.
      return cause?.kind === "chance" && !scene.nature.isConcave ? [REDRAW] : [];
    case "moved":
      if (cause?.kind === "crawl") return [["remedy.newton", { type: "setOptimiser", method: "newton" }]];
      if (scene.isBlind) return [];
      if (step.after < step.before) return [["remedy.retake", { type: "back" }, SAFEGUARD, { type: "step" }]];
      if (step.guard === "singular") return [degenerate];
      if (scene.stepsWithoutMatrix) return [];
      return step.guard === "overshoot" || step.guard === "indefinite"
        ? [["remedy.show", { type: "back" }]]
        : [];
  }
}
