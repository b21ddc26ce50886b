// What the Evidence tab is set to.

import { signal } from "@preact/signals";
import type { Setting } from "curvature-lab";

export const EVIDENCE_PAGES = ["posterior", "alpha", "choose"] as const;
export const evidencePage = signal<(typeof EVIDENCE_PAGES)[number]>("posterior");
/** Absent for the current model's own size. */
export const varying = signal<Setting>();
