// The page's own fonts, read back from its stylesheet, so that they are in the file only once.

import { type Outlines, readOutlines } from "./figure-outlines";

export interface Face {
  family: string;
  bold: boolean;
  italic: boolean;
  css: string;
  has(letter: string): boolean;
  /** Only the maths fonts have them. */
  outlines?(): Outlines;
}

const unquoted = (family: string) => family.trim().replace(/["']/g, "");
const isBold = (weight: string) => Number(weight) > 500;

function faceOf({ style, cssText: css }: CSSFontFaceRule): Face {
  const family = unquoted(style.getPropertyValue("font-family"));
  const face = {
    family,
    css,
    bold: isBold(style.getPropertyValue("font-weight")),
    italic: style.getPropertyValue("font-style") === "italic",
  };
  if (!family.startsWith("KaTeX")) {
    const ranges = style.getPropertyValue("unicode-range").matchAll(/U\+(\w+)(?:-(\w+))?/gi);
    const letters = [...ranges].map(([, first, last = first]) => `\\u{${first}}-\\u{${last}}`);
    const covered = new RegExp(`[${letters.join("")}]`, "u");
    return { ...face, has: (letter) => covered.test(letter) };
  }
  let font: Outlines | undefined;
  const bytes = () =>
    Uint8Array.from(atob(css.match(/base64,([\w+/=]+)/)?.[1] ?? ""), (c) => c.charCodeAt(0));
  const outlines = () => (font ??= readOutlines(bytes()));
  return { ...face, outlines, has: (letter) => outlines().has(letter) };
}

let all: Face[] | undefined;

/** The faces that the browser tries for a style, in order. It ends with the system's, which are not here. */
export function facesFor({ fontFamily, fontStyle, fontWeight }: CSSStyleDeclaration) {
  all ??= [...document.styleSheets]
    // A browser's extension may have added a sheet that cannot be read.
    .filter((sheet) => !sheet.href)
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .map(faceOf);
  const misfit = ({ italic, bold }: Face) =>
    2 * Number(italic !== (fontStyle === "italic")) + Number(bold !== isBold(fontWeight));
  return fontFamily.split(",").flatMap((name) => {
    const family = all?.filter((face) => face.family === unquoted(name)) ?? [];
    return family.filter((face) => misfit(face) === Math.min(...family.map(misfit)));
  });
}
