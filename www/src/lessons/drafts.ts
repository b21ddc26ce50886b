// The lesson that is being written. Each is a document of its own, saved after every change.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { type Key, readContents, writeDocument } from "../share/storage/database";
import { stampOf } from "../share/storage/stamp";
import { idToContinue, notePlace, ownKey, stored } from "../share/storage/tab";
import { randomId } from "../state/document";
import { LESSON, type Lesson } from "../state/lesson/format";
import { inLanguage } from "../state/lesson/progress";

const BLANK: Lesson = { lesson: 1, title: "", screens: [] };

/** This many changes can still be undone after a reload. */
const KEPT_DRAFTS = 20;
const CONTENTS = v.object({ ...LESSON.entries, earlier: v.fallback(v.array(LESSON), []) });

export const draft = signal(BLANK);
/** The draft as it was before each change that can be undone. */
export const earlierDrafts = signal<Lesson[]>([]);
/** How many changes have yet to reach the browser's storage. */
export const unsavedDrafts = signal(0);

let id = randomId();
/** Typing in one box is undone as one change. */
let lastTypedIn: string | undefined;

async function saveDraft() {
  const [lesson, key, time] = [draft.peek(), ownKey(id), Date.now()];
  const [name, count] = [inLanguage(lesson.title), lesson.screens.length];
  const earlier = earlierDrafts.peek().slice(-KEPT_DRAFTS);
  unsavedDrafts.value++;
  await stored(() =>
    writeDocument(
      { key, kind: "lesson", name, time, stamp: stampOf(JSON.stringify(lesson)), count },
      { ...lesson, earlier },
      true,
    ),
  );
  await notePlace({ lesson: key });
  unsavedDrafts.value--;
}

export function changeDraft(lesson: Lesson, typedIn?: string) {
  if (!typedIn || typedIn !== lastTypedIn) earlierDrafts.value = [...earlierDrafts.peek(), draft.peek()];
  lastTypedIn = typedIn;
  draft.value = lesson;
  saveDraft();
}

export function undoDraft() {
  draft.value = earlierDrafts.peek().at(-1) ?? draft.peek();
  earlierDrafts.value = earlierDrafts.peek().slice(0, -1);
  lastTypedIn = undefined;
  saveDraft();
}

/** Goes on to another lesson. The last one stays in its own document. */
export function startDraft(lesson = BLANK, documentId = randomId()) {
  [id, lastTypedIn] = [documentId, undefined];
  draft.value = lesson;
  earlierDrafts.value = [];
}

export async function openDraft(key?: Key) {
  const contents = key && (await stored(() => readContents(key)));
  const { success, output } = v.safeParse(CONTENTS, contents);
  if (!key || !success) return;
  const { earlier, ...lesson } = output;
  startDraft(lesson, idToContinue(key));
  earlierDrafts.value = earlier;
}
