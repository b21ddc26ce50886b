// How far the derivation has been revealed.

import { computed, signal } from "@preact/signals";
import { summary } from "../../engine/client";
import { KURITA } from "./kurita";
import { PRML } from "./prml";
import type { SymbolName } from "./symbols";

export const DERIVATIONS = { basis: PRML, network: KURITA };
export type Family = keyof typeof DERIVATIONS;

export const modelFamily = computed<Family>(() =>
  summary.value.model.kind === "network" ? "network" : "basis",
);
/** A derivation opened by hand. Otherwise the one for the current model is shown. */
export const opened = signal<Family>();
export const family = computed(() => opened.value ?? modelFamily.value);

export const revealed = signal<Record<Family, number>>({ basis: 1, network: 1 });
export const misprint = signal(false);
export const chosenSymbol = signal<SymbolName>();

export function reveal(more: number) {
  const count = Math.max(1, Math.min(DERIVATIONS[family.value].length, revealed.value[family.value] + more));
  revealed.value = { ...revealed.value, [family.value]: count };
}
