// Where the user is in the lessons, and the one they are writing. The autosave keeps all of it.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { language } from "../state/preferences";
import { LESSON, type Lesson, type Text } from "./format";

const PLAYING = v.object({
  lesson: LESSON,
  screen: v.number(),
  /** The work to return to. */
  before: v.object({ scene: v.string(), view: v.optional(v.unknown()) }),
});
const PROGRESS = v.object({
  playing: v.optional(PLAYING),
  bookmarks: v.record(v.string(), v.number()),
  draft: LESSON,
});

export const playing = signal<v.InferOutput<typeof PLAYING>>();
/** The screen last seen of each lesson. */
export const bookmarks = signal<Record<string, number>>({});
export const draft = signal<Lesson>({ lesson: 1, title: "", screens: [] });

export const inLanguage = (text: Text) => (typeof text === "string" ? text : text[language.value]);
export const nameOf = ({ title }: Lesson) => (typeof title === "string" ? title : title.en);

export const lessonProgress = () => ({
  playing: playing.value,
  bookmarks: bookmarks.value,
  draft: draft.value,
});

export function restoreProgress(saved: unknown) {
  const { success, output } = v.safeParse(PROGRESS, saved);
  if (success)
    [playing.value, bookmarks.value, draft.value] = [output.playing, output.bookmarks, output.draft];
}
