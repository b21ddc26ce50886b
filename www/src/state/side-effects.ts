// What each action did to the page besides the scene, so that Undo and Redo can do that too.

import type { Signal } from "@preact/signals";
import type { Report } from "curvature-lab";
import * as v from "valibot";
import { currentDocument, DOCUMENT_NAME } from "./document";
import { playing, screenShown } from "./lesson/progress";
import { selectedPoint } from "./selection";
import { VIEW_PARTS } from "./view";

interface Part {
  signal: Pick<Signal<unknown>, "peek" | "value">;
  /** A part without one is too large to save with every action, and is forgotten on a reload. */
  schema?: v.GenericSchema;
}

const PARTS: Record<string, Part> = {
  ...VIEW_PARTS,
  document: { signal: currentDocument, schema: DOCUMENT_NAME },
  playing: { signal: playing },
  screen: { signal: screenShown, schema: v.number() },
};

/** For each part that an action changed, its value before and after. */
type Changes = Record<string, [unknown, unknown]>;

/** By the moment of the history that the action led to. */
let noted = new Map<number, Changes>();

/** Does `work`, which follows the action of `report`, and notes what it changes. */
export function noting({ moments: [, moment] }: Report, work: () => void) {
  const before = Object.entries(PARTS).map(([name, { signal }]) => ({ name, signal, value: signal.peek() }));
  work();
  // The actions of one gesture share a moment, and the first of them knows what came before.
  const changes = noted.get(moment) ?? {};
  for (const { name, signal, value } of before) {
    if (signal.peek() === value) continue;
    changes[name] = [name in changes ? changes[name]?.[0] : value, signal.peek()];
    noted.set(moment, changes);
  }
}

export function travel(way: "undo" | "redo", { moments: [from, to] }: Report) {
  const point = selectedPoint.peek();
  for (const [name, [before, after]] of Object.entries(noted.get(way === "undo" ? from : to) ?? {})) {
    const part = PARTS[name];
    if (part) part.signal.value = way === "undo" ? before : after;
  }
  // A point that was selected since, and is still there, stays selected.
  if (point !== undefined) selectedPoint.value = point;
}

/** Those of some moments, as plain data. */
export function sideEffectsOf(moments: number[]) {
  return moments.flatMap((moment) => {
    const changes = Object.entries(noted.get(moment) ?? {}).filter(([name]) => PARTS[name]?.schema);
    return changes.map(([name, values]) => ({ moment, name, values }));
  });
}

const SAVED = v.array(
  v.object({ moment: v.number(), name: v.string(), values: v.tuple([v.unknown(), v.unknown()]) }),
);

/** Takes what `sideEffectsOf` gave, less anything that this release does not know. */
export function restoreSideEffects(saved: unknown) {
  noted = new Map();
  for (const { moment, name, values } of v.is(SAVED, saved) ? saved : []) {
    const schema = PARTS[name]?.schema;
    const read = schema && v.safeParse(v.tuple([v.optional(schema), v.optional(schema)]), values);
    if (read?.success) noted.set(moment, { ...noted.get(moment), [name]: read.output });
  }
}
