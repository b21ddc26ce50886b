// Which derivation is open, and revealing it a line at a time.

import { computed, signal } from "@preact/signals";
import { summary } from "../../engine/client";
import { type Family, opened, revealed } from "../../state/derivation";
import type { SymbolName } from "./symbols";

/** The engine's name for the derivation that suits each family of models. */
export const DERIVATIONS: Record<Family, string> = { basis: "prml", network: "kurita" };

/** How many lines the open derivation has, once the engine has given them. */
export const lineCount = signal<number>();

export const modelFamily = computed<Family>(() =>
  summary.value.model.kind === "network" ? "network" : "basis",
);
export const family = computed(() => opened.value ?? modelFamily.value);

export const chosenSymbol = signal<SymbolName>();

export function reveal(more: number) {
  if (lineCount.value === undefined) return;
  const count = Math.max(1, Math.min(lineCount.value, revealed.value[family.value] + more));
  revealed.value = { ...revealed.value, [family.value]: count };
}
