// What the Landscape and Race tabs are set to.

import { signal } from "@preact/signals";
import type { Method, Mode, Span } from "curvature-lab";

/** Absent for the last two weights. */
export const span = signal<Span>();
export const selectedMode = signal<Mode>();
export const proposing = signal(false);

export const racers = signal<Method[]>(["newton", "natural-gradient", "gradient"]);
export const raceSteps = signal(50);
export const stretch = signal(1);
