// The languages that the page speaks, and the one that it is speaking.

import { signal } from "@preact/signals";
import { en } from "./en";
import { ja } from "./ja";

export type Key = keyof typeof en;

const STRINGS = { en, ja } satisfies Record<string, Partial<Record<Key, string>>>;

export type Language = keyof typeof STRINGS;
export const LANGUAGES = Object.keys(STRINGS) as Language[];

export const language = signal<Language>("en");

/** The language that a tag such as "en-GB" is a form of. */
export const languageOfTag = (tag: string) => tag.split("-")[0];

export const isKey = (key: string): key is Key => Object.hasOwn(en, key);

/** A string that the present language lacks is given in English. */
export function stringOf(key: Key) {
  const strings: Partial<Record<Key, string>> = STRINGS[language.value];
  return strings[key] ?? en[key];
}
