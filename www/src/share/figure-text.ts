// Mathematics becomes outlines, because few programs load an SVG's fonts. Other text stays text.

import { type Face, facesFor } from "./figure-fonts";
import type { Letter } from "./figure-letters";
import { type Attributes, element } from "./figure-svg";

/** For programs without the page's fonts. The nearest in width come first. */
const STAND_INS = '"Source Sans Pro", Calibri, Carlito, Arial, "Liberation Sans", sans-serif';
const ANCHORS: Record<string, number> = { middle: 0.5, end: 1 };

/** Neighbours on one line, which are all outlined from `face` or are all text. */
interface Run {
  face?: Face;
  letters: Letter[];
}

function runsOf(letters: Letter[], mathsFaces: Face[]) {
  const runs: Run[] = [];
  for (const letter of letters) {
    const [face, run] = [mathsFaces.find((face) => face.has(letter.text)), runs.at(-1)];
    const isLevel = Math.abs(letter.y - (run?.letters[0]?.y ?? Infinity)) < 2;
    if (run && isLevel && run.face === face) run.letters.push(letter);
    else if (letter.text.trim()) runs.push({ face, letters: [letter] });
  }
  return runs;
}

const spelt = (letters: Letter[]) => letters.map(({ text }) => text).join("");

function outlined({ face, letters }: Run, size: number, paint: Attributes) {
  const paths = letters.map(({ text, x, y }) => face?.outlines?.().path(text, x, y, size));
  return element("path", { ...paint, "aria-label": spelt(letters), d: paths.join("") });
}

function written({ letters }: Run, style: CSSStyleDeclaration, families: string[], paint: Attributes) {
  const [first, last] = [letters[0], letters.findLast(({ text }) => text.trim())] as [Letter, Letter];
  const width = last.x + last.width - first.x;
  const attributes = {
    ...paint,
    x: first.x + width * (ANCHORS[style.textAnchor] ?? 0),
    y: first.y,
    "text-anchor": style.textAnchor,
    "font-family": [...families.map((family) => `"${family}"`), STAND_INS].join(", "),
    "font-size": Number.parseFloat(style.fontSize),
    "font-style": style.fontStyle,
    "font-weight": style.fontWeight,
    // A wider stand-in would otherwise run into its neighbour.
    ...(width > 0 && letters.length > 1 && { textLength: width, lengthAdjust: "spacingAndGlyphs" }),
  };
  return element("text", attributes, spelt(letters).trimEnd());
}

/** The faces that the figure must carry are added to `used`. */
export function lettering(letters: Letter[], style: CSSStyleDeclaration, paint: Attributes, used: Set<Face>) {
  const faces = facesFor(style);
  return runsOf(letters, faces[0]?.outlines ? faces : []).map((run) => {
    if (run.face) return outlined(run, Number.parseFloat(style.fontSize), paint);
    // A program that had KaTeX_AMS but not the text font would set every capital in blackboard bold.
    const own = faces.filter((face) => !face.outlines && run.letters.some(({ text }) => face.has(text)));
    for (const face of own) used.add(face);
    return written(run, style, [...new Set(own.map(({ family }) => family))], paint);
  });
}
