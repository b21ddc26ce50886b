// What the Derivation tab is set to.

import { signal } from "@preact/signals";

export type Family = "basis" | "network";

/** A derivation opened by hand. Otherwise the one for the current model is shown. */
export const opened = signal<Family>();
export const revealed = signal<Record<Family, number>>({ basis: 1, network: 1 });
export const misprint = signal(false);
