// Quick functions that the page calls by name.

import { kuritaExperiment, type Lab, presets, readPoints } from "curvature-lab";

export const calls = (lab: Lab) => ({
  presets,
  kuritaExperiment,
  /** The points cross to the page as text, which is several times quicker than as arrays. */
  readTable(...args: Parameters<typeof readPoints>) {
    const { points, ...table } = readPoints(...args);
    return { ...table, count: points.length, points: JSON.stringify(points) };
  },
  sceneText: () => lab.sceneText(),
});

export type Calls = ReturnType<typeof calls>;
