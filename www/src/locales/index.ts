// Every visible string comes through here.
//
// In a string, {{name}} is an argument, {{n|one|many}} picks a plural, *p* and **H** are italic and
// bold symbols, and $…$ is TeX. Arguments are put in last, so that users' text is never markup.

import { type Key, stringOf } from "./languages";

export { isKey, type Key } from "./languages";

export type Args = Record<string, string | number | Message>;
export interface Message {
  key: Key;
  args?: Args;
}

export const message = (key: Key, args?: Args): Message => ({ key, args });

export interface Piece {
  style: "plain" | "italic" | "bold" | "tex";
  text: string;
}

// A mark counts only in a pair that hugs its text, so that "$5 or $6", "2 * 3" and "w*" stay as written.
const MARKUP = new RegExp(
  [
    /\\(?<plain>[$*])/,
    /(?<!\d)\$(?!\d[^$]*\s\$)(?<tex>(?:\\.|[^\\$])+)\$(?!\d)/,
    /(?<![\w*])\*\*(?<bold>[^\s*$\\](?:[^*$\\]*[^\s*$\\])?)\*\*/,
    /(?<![\w*])\*(?<italic>[^\s*$\\](?:[^*$\\]*[^\s*$\\])?)\*/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gs",
);

/** Cuts text at its markup. Nothing but the marks themselves is left out. */
export function parse(text: string): Piece[] {
  const found: Piece[] = [];
  let end = 0;
  for (const { 0: match, index, groups = {} } of text.matchAll(MARKUP)) {
    const [style, inner] = Object.entries(groups).find(([, inner]) => inner) as [Piece["style"], string];
    found.push(...plain(text.slice(end, index)), { style, text: inner });
    end = index + match.length;
  }
  return [...found, ...plain(text.slice(end))];
}

export function pieces({ key, args = {} }: Message): Piece[] {
  return parse(stringOf(key)).flatMap(({ style, text }) => {
    const parts = text
      .split(/\{\{(\w[^{}]*)\}\}/)
      .flatMap((part, i) => (i % 2 ? fill(part, args) : plain(part)));
    return style === "plain" ? parts : { style, text: parts.map((part) => part.text).join("") };
  });
}

// Loading Intl for this would cost a tenth of the page's start.
const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

const plain = (text: string): Piece[] => (text ? [{ style: "plain", text }] : []);

function fill(placeholder: string, args: Args): Piece[] {
  const [name = "", one, many] = placeholder.split("|");
  const value = args[name] ?? "";
  if (typeof value === "object") return pieces(value);
  if (one !== undefined) return plain((value === 1 ? one : many) ?? "");
  return plain(typeof value === "number" ? grouped(value) : value);
}

/** The string without its markup, for labels and attributes. */
export function t(key: Key, args?: Args) {
  return pieces({ key, args })
    .map(({ style, text }) => (style === "tex" ? withoutTex(text) : text))
    .join("");
}

export const withoutTex = (tex: string) => tex.replace(/\\(mathbf|boldsymbol)|[\\{}_]/g, "");
