// Saves the work in its document after every change.

import { effect, signal } from "@preact/signals";
import { busy, isActing, summary } from "../engine/client";
import { currentDocument } from "../state/document";
import { embedded } from "../state/layout";
import { playing } from "../state/lesson/progress";
import { currentView } from "../state/view";
import { writeDocument } from "./storage/database";
import { stampOf } from "./storage/stamp";
import { notePlace, ownKey, stored } from "./storage/tab";
import { type Whole, wholeWork } from "./work";

/** During a run the engine is never idle, so the work is saved this often. */
const BUSY_MS = 1000;
/** A save can take longer than a frame, so it waits until a drag has been still for this long. */
const STILL_MS = 300;

/** The last that was taken from the engine, for a new one to carry on from if it stops. */
export const checkpoint = signal<Whole>();
/** True while a change has yet to reach the browser's storage. */
export const saving = signal(false);

/** When the oldest change that has not been taken from the engine was made. */
let changedAt: number | undefined;
let notBefore = 0;
let underWay = 0;
let timer = 0;
let hasAskedToPersist = false;

async function write({ work, playing, about }: Whole) {
  const { id, name, source } = work.document;
  await writeDocument(
    { key: ownKey(id), kind: "work", name, source, time: Date.now(), stamp: stampOf(work.scene), ...about },
    { ...work, playing },
  );
  await notePlace({ work: ownKey(id) });
  // Safari clears a site's storage after some weeks without a visit, unless it is persistent.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** Saves what the commands sent so far make of the work. Later ones can be sent without waiting. */
export async function save() {
  const began = performance.now();
  changedAt = undefined;
  underWay++;
  const whole = await wholeWork();
  checkpoint.value = whole ?? checkpoint.peek();
  if (whole && !embedded.peek()) await stored(() => write(whole));
  underWay--;
  // A large scene is saved less often, so that saving never takes more than a share of the time.
  const now = performance.now();
  notBefore = Math.max(notBefore, now + Math.min(BUSY_MS, now - began));
  schedule();
}

/** The same, unless there is nothing new to save. */
export async function saveChanges() {
  if (changedAt !== undefined || isActing()) await save();
}

function schedule() {
  clearTimeout(timer);
  saving.value = changedAt !== undefined || underWay > 0;
  if (changedAt === undefined || underWay > 0) return;
  const due = Math.max(notBefore, busy.peek() ? changedAt + BUSY_MS : 0);
  timer = setTimeout(save, due - performance.now());
}

function holdUntil(time: number) {
  notBefore = time;
  schedule();
}

/** Work that is only looked at is not saved again. */
export async function keepSaving() {
  let isFirst = true;
  effect(() => {
    [summary.value, currentView(), playing.value, currentDocument.value];
    if (!isFirst) changedAt ??= performance.now();
    isFirst = false;
    schedule();
  });
  busy.subscribe(schedule);
  addEventListener("pointermove", (event) => event.buttons && holdUntil(performance.now() + STILL_MS), true);
  addEventListener("pointerup", () => holdUntil(0), true);
  document.addEventListener("visibilitychange", () => changedAt !== undefined && save());
  checkpoint.value = await wholeWork();
}
