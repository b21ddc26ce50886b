// What the Evidence tab is set to.

import { signal } from "@preact/signals";

export const EVIDENCE_PAGES = ["posterior", "alpha", "choose"] as const;
export const evidencePage = signal<(typeof EVIDENCE_PAGES)[number]>("posterior");
