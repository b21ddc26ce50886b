// When the weights move without Step, and when they stop.

import { signal } from "@preact/signals";

export const keepFitted = signal(false);
export const mostSteps = signal<number>();
export const untilClassified = signal(false);
