// Which derivation is open, and revealing it a line at a time.

import { computed, signal } from "@preact/signals";
import { setup } from "../../engine/client";
import { FAMILIES, type Family, opened, revealed } from "../../state/derivation";
import type { SymbolName } from "./symbols";

/** The engine's name for each source's derivation. The general one is named after the likelihood. */
const SOURCES = { basis: "prml", network: "kurita" };

export const nameOf = (family: Family) => (family === "general" ? setup.value.likelihood : SOURCES[family]);

/** How many lines the open derivation has, once the engine has given them. */
export const lineCount = signal<number>();

export const modelFamily = computed(
  () => FAMILIES.find((family) => nameOf(family) === setup.value.derivation) ?? "general",
);
export const family = computed(() => opened.value ?? modelFamily.value);

export const chosenSymbol = signal<SymbolName>();

export function reveal(more: number) {
  if (lineCount.value === undefined) return;
  const count = Math.max(1, Math.min(lineCount.value, revealed.value[family.value] + more));
  revealed.value = { ...revealed.value, [family.value]: count };
}
