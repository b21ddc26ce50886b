// Which derivation is open, and revealing it a line at a time.

import { computed, signal } from "@preact/signals";
import { summary } from "../../engine/client";
import { type Family, opened, revealed } from "../../state/derivation";
import { KURITA } from "./kurita";
import { PRML } from "./prml";
import type { SymbolName } from "./symbols";

export const DERIVATIONS = { basis: PRML, network: KURITA };

export const modelFamily = computed<Family>(() =>
  summary.value.model.kind === "network" ? "network" : "basis",
);
export const family = computed(() => opened.value ?? modelFamily.value);

export const chosenSymbol = signal<SymbolName>();

export function reveal(more: number) {
  const count = Math.max(1, Math.min(DERIVATIONS[family.value].length, revealed.value[family.value] + more));
  revealed.value = { ...revealed.value, [family.value]: count };
}
