// Which panels are showing.

import { signal } from "@preact/signals";

export const TABS = ["matrices", "derivation", "landscape", "race", "evidence"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("matrices");
export const enlarged = signal<"plot" | "views">();
export const diagramShown = signal(false);
