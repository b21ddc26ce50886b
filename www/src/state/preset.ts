import { signal } from "@preact/signals";
import type { Preset, Shape } from "curvature-lab";

export const CLASS_SHAPES: Shape[] = [
  "blobs",
  "xor",
  "moons",
  "circles",
  "spiral",
  "mixture",
  "threeClasses",
];
export const CURVE_SHAPES: Shape[] = ["sine", "sinc", "stairs"];

/** Those that the engine offers. */
export const presets = signal<Preset[]>([]);

/** The preset that the points came from, until they are edited. */
export const preset = signal<Preset>();
