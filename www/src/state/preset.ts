import { signal } from "@preact/signals";
import type { Preset } from "curvature-lab";

/** Those that the engine offers. */
export const presets = signal<Preset[]>([]);

/** The preset that the points came from, until they are edited. */
export const preset = signal<Preset>();
