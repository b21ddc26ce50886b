// What the Landscape and Race tabs are set to.

import { signal } from "@preact/signals";
import type { Method, Mode, Span, Summary, TrialPlan } from "curvature-lab";

/** Absent for the selected cell's two weights, or the last two. */
export const span = signal<Span>();
export const selectedMode = signal<Mode>();
export const proposing = signal(false);

export const racers = signal<Method[]>(["newton", "natural-gradient", "gradient"]);
export const raceSteps = signal(50);
export const stretch = signal(1);
/** The race from many starts that was last begun. It lapses when its basis changes. */
export const trial = signal<TrialPlan>();

/** What decides ln p as a function of the weights. */
export const problemOf = ({ stamps, model, beta }: Summary) => [stamps.data, stamps.alpha, model, beta];

/** What a race from many starts depends on. The scene's own method and weights are no part of it. */
export function trialBasis(scene: Summary) {
  const { damping, safeguard, batch, iterations } = scene.optimiser;
  return [...problemOf(scene), scene.seed, scene.rates, damping, safeguard, batch, iterations];
}
