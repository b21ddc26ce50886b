// Quick functions that the page calls by name.

import { kuritaExperiment, type Lab, presets, readPoints } from "curvature-lab";

export const calls = (lab: Lab) => ({
  presets,
  kuritaExperiment,
  readPoints,
  sceneText: () => lab.sceneText(),
});

export type Calls = ReturnType<typeof calls>;
