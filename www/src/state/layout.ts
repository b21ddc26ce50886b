// Which panels are showing.

import { computed, signal } from "@preact/signals";

export const TABS = ["matrices", "derivation", "landscape", "race", "evidence"] as const;
export type Tab = (typeof TABS)[number];

/** Nothing is shown until the work that the page opens on is in place. */
export const started = signal(false);

export const tab = signal<Tab>("matrices");
export const enlarged = signal<"plot" | "views">();
export const diagramShown = signal(false);

/** In an iframe: the panels that the link chose. */
export const embedded = signal<string[]>();
export const shows = (panel: "setup" | "plot" | "controls" | Tab) => embedded.value?.includes(panel) ?? true;
export const tabs = computed(() => TABS.filter(shows));

/** The width at which styles/phone.css stacks the panels, and has no button to enlarge one. */
const stacking = matchMedia("(max-width: 60rem)");
export const stacked = signal(stacking.matches);
stacking.onchange = () => (stacked.value = stacking.matches);

/** Only where there are two panels side by side can one take the other's place. */
export const canEnlarge = computed(() => !stacked.value && shows("plot") && tabs.value.length > 0);

/** A clicker can black the screen out. */
export const blanked = signal(false);
