// Which panels are showing.

import { computed, signal } from "@preact/signals";

export const TABS = ["matrices", "derivation", "landscape", "race", "evidence"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("matrices");
export const enlarged = signal<"plot" | "views">();
export const diagramShown = signal(false);

/** In an iframe: the panels that the link chose. */
export const embedded = signal<string[]>();
export const shows = (panel: "setup" | "plot" | "controls" | Tab) => embedded.value?.includes(panel) ?? true;
export const tabs = computed(() => TABS.filter(shows));
