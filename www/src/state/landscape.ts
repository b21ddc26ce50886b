// What the Landscape and Race tabs are set to.

import { signal } from "@preact/signals";
import type { Method, Mode, Span, TrialPlan } from "curvature-lab";

/** Absent for the selected cell's two weights, or the last two. */
export const span = signal<Span>();
export const selectedMode = signal<Mode>();
export const proposing = signal(false);

export const racers = signal<Method[]>(["newton", "natural-gradient", "gradient"]);
export const raceSteps = signal(50);
export const stretch = signal(1);
/** The race from many starts that was last begun. It lapses when the set-up changes. */
export const trial = signal<TrialPlan>();
