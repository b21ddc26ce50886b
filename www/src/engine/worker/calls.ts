// Quick functions that the page calls by name.

import { kuritaExperiment, Lab, presets, readPoints, type Scene } from "curvature-lab";

/** What a list of documents says of a scene. */
function about(lab: Lab) {
  const { points, model } = lab.summary();
  return { count: points.length / 3, model };
}

export const calls = (lab: Lab) => ({
  presets,
  kuritaExperiment,
  /** The points cross to the page as text, which is several times quicker than as arrays. */
  readTable(...args: Parameters<typeof readPoints>) {
    const { points, ...table } = readPoints(...args);
    return { ...table, count: points.length, points: JSON.stringify(points) };
  },
  sceneText: () => lab.sceneText(),
  keep: () => ({ ...lab.keep(), about: about(lab) }),
  describe(json: string) {
    const other = Lab.opening();
    try {
      other.apply({ type: "open", json });
      return about(other);
    } finally {
      other.free();
    }
  },
  /** Refuses the first of these scenes that would not open. */
  checkScenes(scenes: unknown[]) {
    for (const scene of scenes) new Lab(scene as Scene).free();
  },
});

export type Calls = ReturnType<typeof calls>;
