import { signal } from "@preact/signals";
import type { Preset } from "curvature-lab";

/** The preset that the points came from, until they are edited. */
export const preset = signal<Preset>();
