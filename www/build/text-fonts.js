// A text font is used only within its rule's unicode-range, so its other glyphs are left out.

import subsetFont from "subset-font";

const FACE = /@font-face\{[^}]*\}/g;
const OPTIONS = {
  targetFormat: "woff2",
  // Those that a browser applies unasked, and the figures of equal width that the styles ask for.
  keepFeatures: ["ccmp", "kern", "liga", "locl", "mark", "mkmk", "tnum"],
};

function charactersIn(ranges) {
  const characters = [];
  for (const [, first, last = first] of ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gi)) {
    for (let code = Number.parseInt(first, 16); code <= Number.parseInt(last, 16); code++)
      characters.push(String.fromCodePoint(code));
  }
  return characters.join("");
}

export async function withTextFontsCut(css) {
  let cut = css;
  for (const face of css.match(FACE)) {
    const [, whole] = face.match(/base64,([\w+/=]+)/);
    const wanted = charactersIn(face.match(/unicode-range:([^;}]*)/)[1]);
    const font = await subsetFont(Buffer.from(whole, "base64"), wanted, OPTIONS);
    cut = cut.replace(whole, font.toString("base64"));
  }
  return cut;
}
