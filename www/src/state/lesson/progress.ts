// The lesson that is being played.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { type Language, language } from "../../locales/languages";
import { WORK } from "../work";
import { LESSON, type Text } from "./format";

export const PLAYING = v.object({
  lesson: LESSON,
  screen: v.number(),
  /** The work to return to. */
  before: WORK,
});
export type Playing = v.InferOutput<typeof PLAYING>;

export const playing = signal<Playing>();

/** The screen alone, which is small enough to be saved with each action that changes it. */
export const screenShown = {
  peek: () => playing.peek()?.screen,
  get value() {
    return playing.value?.screen;
  },
  set value(screen) {
    const now = playing.peek();
    if (screen !== undefined && now?.lesson.screens[screen]) playing.value = { ...now, screen };
  },
};

export function inLanguage(text: Text) {
  if (typeof text === "string") return text;
  const translations: Partial<Record<Language, string>> = text;
  return translations[language.value] ?? text.en;
}
