// The outlines in exported figures, against those that opentype.js reads from KaTeX's own files.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import opentype from "opentype.js";
import { unhinted } from "../../www/build/fonts.js";
import { readOutlines } from "../../www/src/share/figure-outlines.ts";

const folder = new URL("../../node_modules/katex/dist/fonts/", import.meta.url);

/** Each command that draws something, as text. opentype.js adds lines of no length, and closes no contour. */
function strokes(commands) {
  return commands
    .filter(([type, ...to], i) => type !== "L" || String(to) !== String(commands[i - 1].slice(-2)))
    .map(String);
}

const ours = (data) =>
  strokes([...data.matchAll(/([MLQ])([^A-Z]*)/g)].map(([, type, to]) => [type, ...(to.match(/\S+/g) ?? [])]));

const theirs = ({ commands }) =>
  strokes(
    commands.map(({ type, x1, y1, x, y }) => [type, x1, y1, x, y].filter((part) => part !== undefined)),
  );

for (const name of readdirSync(folder).filter((name) => name.endsWith(".ttf"))) {
  test(`every character of ${name} is outlined as opentype.js outlines it`, async () => {
    const bytes = new Uint8Array(readFileSync(new URL(name, folder)));
    const [outlines, font] = [
      readOutlines(new Uint8Array(await unhinted(Buffer.from(bytes)))),
      opentype.parse(bytes.buffer),
    ];
    const all = Array.from({ length: 0x10001 }, (_, code) => String.fromCodePoint(code));
    const letters = all.filter((letter) => font.charToGlyphIndex(letter) > 0);
    expect(all.filter(outlines.has)).toEqual(letters);
    // As one text, they also test each letter's width. At this size, nothing is rounded.
    const place = [letters.join(""), 3, 5, 2 * font.unitsPerEm];
    expect(ours(outlines.path(...place))).toEqual(theirs(font.getPath(...place)));
  });
}
