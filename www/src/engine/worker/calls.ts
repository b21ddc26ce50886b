// Quick functions that the page calls by name.

import { type Command, kuritaExperiment, Lab, presets, previewTable, type Scene } from "curvature-lab";

/** What a list of documents says of a scene. */
function about(lab: Lab) {
  const { points, model } = lab.summary();
  return { count: points.length / 3, model };
}

/** The points cross to the page as one flat list, which is several times quicker than as arrays. */
function preview(...args: Parameters<typeof previewTable>) {
  const { table, ...preview } = previewTable(...args);
  if (!table) return { ...preview, table };
  const { points, ...rest } = table;
  const flat = new Float64Array(3 * points.length);
  const counts: number[] = [];
  for (const [index, point] of points.entries()) flat.set(point, 3 * index);
  for (const [, , kind] of [...points, ...(table.heldOut ?? [])]) counts[kind] = (counts[kind] ?? 0) + 1;
  return { ...preview, table: { ...rest, flat, counts } };
}

export type Preview = ReturnType<typeof preview>;
export type ReadTable = NonNullable<Preview["table"]>;

export const calls = (lab: Lab) => ({
  presets,
  kuritaExperiment,
  preview,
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
  /** Refuses a scene that would not open, or a command that cannot be read. None is carried out. */
  checkScreen(scene: unknown, commands: Command[]) {
    const other = scene ? new Lab(scene as Scene) : Lab.opening();
    try {
      for (const command of commands) other.begin(command);
    } finally {
      other.free();
    }
  },
});

export type Calls = ReturnType<typeof calls>;
