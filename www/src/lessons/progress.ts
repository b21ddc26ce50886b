// The lesson that is being played.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { language } from "../state/preferences";
import { WORK } from "../state/work";
import { LESSON, type Text } from "./format";

export const PLAYING = v.object({
  lesson: LESSON,
  screen: v.number(),
  /** The work to return to. */
  before: WORK,
});
export type Playing = v.InferOutput<typeof PLAYING>;

export const playing = signal<Playing>();

export const inLanguage = (text: Text) => (typeof text === "string" ? text : text[language.value]);
