// Keeps the work. A tab's own copy is in sessionStorage, which no other tab can touch. Each piece
// of work also has its own slot in localStorage, where a new tab or the Data menu finds it.

import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { busy, summary } from "../engine/client";
import { lessonProgress } from "../lessons/progress";
import { embedded } from "../state/layout";
import { currentView } from "./view";
import { currentWork, type Work } from "./work";

const PREFIX = "curvature-lab:work:";
/** Pages opened from files can share one storage. */
const OWN = `curvature-lab:tab:${location.pathname}`;
const MOST_KEPT = 12;
const INTERVAL_MS = 500;

const SAVED = v.object({
  slot: v.string(),
  time: v.number(),
  scene: v.string(),
  view: v.unknown(),
  lessons: v.optional(v.unknown()),
});
export type Saved = v.InferOutput<typeof SAVED>;

const newSlot = () => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
let slot = newSlot();

/** Set the first time that the work could not be kept. */
export const storageFailed = signal(false);

function read(storage: () => Storage, key: string) {
  try {
    return v.parse(SAVED, JSON.parse(storage().getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export const ownWork = () => read(() => sessionStorage, OWN);

/** Other work than this tab's, newest first. */
export function earlierWork() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== slot);
    return keys
      .flatMap((key) => read(() => localStorage, key) ?? [])
      .filter((work) => keys.includes(work.slot))
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** Saves from now on go to `next`, and whatever was saved so far stays where it is. */
export function changeSlot(next = newSlot()) {
  slot = next;
}

export const isReadable = ({ scene }: Work) => scene.startsWith('{"version":1,');

/** A newer release's work is not this one's to remove. */
const removable = () => earlierWork().filter(isReadable);

function fits(text: string) {
  try {
    localStorage.setItem(slot, text);
    return true;
  } catch {
    return false;
  }
}

function write(work: Work) {
  const text = JSON.stringify({ slot, time: Date.now(), ...work, lessons: lessonProgress() });
  try {
    sessionStorage.setItem(OWN, text);
    const isNew = localStorage.getItem(slot) === null;
    // Browsers give a site about 5 MB, which a few large scenes fill. The oldest work makes room.
    while (!fits(text)) {
      const [, ...spare] = removable();
      if (spare.length === 0) throw new RangeError("storage is full");
      localStorage.removeItem(spare.at(-1)?.slot ?? "");
    }
    for (const [i, other] of (isNew ? removable() : []).entries()) {
      if (i >= MOST_KEPT - 1 || other.scene === work.scene) localStorage.removeItem(other.slot);
    }
  } catch {
    storageFailed.value = true;
  }
}

let [unsaved, lastSave] = [false, 0];

export async function save() {
  if (!unsaved) return;
  [unsaved, lastSave] = [false, performance.now()];
  const work = await currentWork();
  if (!embedded.peek()) write(work);
}

/** Saves each change as soon as it has settled, and now and then during a long run. */
export function keepSaving() {
  let [timer, first] = [0, true];
  effect(() => {
    summary.value;
    currentView();
    lessonProgress();
    [unsaved, first] = [!first, false];
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      save();
    }, INTERVAL_MS);
  });
  const soon = () => setTimeout(save);
  effect(() => void (!busy.value && performance.now() - lastSave > INTERVAL_MS / 5 && soon()));
  addEventListener("pointerup", soon);
}
