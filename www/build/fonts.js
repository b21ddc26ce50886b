// Keeps only the KaTeX glyphs that the page uses. Any other falls back on the system's fonts.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import subsetFont from "subset-font";

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const LETTERS = LATIN + LATIN.toUpperCase();
const GLYPHS = {
  "Main-Regular": `${LATIN}0123456789 \u00a0()[]{}+=<>,.:|/ΦΣ×±′−∂∇∞∣⊤⋅→≃^…`,
  "Main-Bold": "ABCFGHIRcdtvwyΦΣ",
  "Math-Italic": `${LETTERS}αβγδηθκλμνπσχωϕ`,
  "Math-BoldItalic": "αϕ",
  "Size1-Regular": "()[]{}∑",
  "Size2-Regular": "()[]{}∑",
  "Size3-Regular": "()",
  "Size4-Regular": "()",
};
const FACE = /@font-face\{[^}]*\}/g;

export const fonts = {
  name: "fonts",
  enforce: "pre",
  async transform(css, id) {
    if (!id.endsWith("katex.min.css")) return null;
    const subset = async (face) => {
      const [, file, name] = face.match(/url\((fonts\/KaTeX_([\w-]+)\.woff2)\)/);
      if (!GLYPHS[name]) return "";
      const font = await subsetFont(readFileSync(join(dirname(id), file)), GLYPHS[name], {
        targetFormat: "woff2",
        noHinting: true,
      });
      return face.replace(/src:[^;}]*/, `src:url(data:font/woff2;base64,${font.toString("base64")})`);
    };
    return (await Promise.all(css.match(FACE).map(subset))).join("") + css.replace(FACE, "");
  },
};
