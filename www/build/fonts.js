// KaTeX's fonts leave its stylesheet, to be packed as TrueType. That is a quarter smaller than WOFF,
// and figures can be outlined from it, unlike WOFF2.

import { readFileSync } from "node:fs";
import subsetFont from "subset-font";

const folder = new URL("../../node_modules/katex/dist/", import.meta.url);
const FACE = /@font-face\{[^}]*\}/g;

export const withoutMathsFonts = {
  name: "without-maths-fonts",
  enforce: "pre",
  transform: (css, id) => (id.endsWith("katex.min.css") ? css.replace(FACE, "") : null),
};

const LICENCE_NAMES = [13, 14];

/** Every glyph stays. Hints help only at sizes smaller than the page's mathematics. */
export const unhinted = (font) =>
  subsetFont(font, undefined, { keepAllGlyphs: true, noHinting: true, preserveNameIds: LICENCE_NAMES });

/** The fonts' bytes end to end, and their rules, which name each font by where it lies. */
export async function mathsFonts() {
  const faces = readFileSync(new URL("katex.min.css", folder), "utf8").match(FACE);
  let [bytes, rules] = [Buffer.alloc(0), ""];
  for (const face of faces) {
    const font = await unhinted(readFileSync(new URL(face.match(/fonts\/[\w-]+\.ttf/)[0], folder)));
    rules += face.replace(/src:[^;}]*/, `src:bytes(${bytes.length},${bytes.length + font.length})`);
    bytes = Buffer.concat([bytes, font]);
  }
  return { bytes, rules };
}
