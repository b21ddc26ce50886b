// What the Derivation tab is set to.

import { signal } from "@preact/signals";

/** The forms for any model, PRML's derivation and Kurita's. */
export const FAMILIES = ["general", "basis", "network"] as const;
export type Family = (typeof FAMILIES)[number];

/** A derivation opened by hand. Otherwise the one for the current model is shown. */
export const opened = signal<Family>();
export const revealed = signal<Record<Family, number>>({ general: 1, basis: 1, network: 1 });
export const misprint = signal(false);
