// Any figure on the page as one SVG: its drawings, its rasters and its text, each where it stands.

import { decoration, radiusOf } from "./figure-boxes";
import { drawing } from "./figure-drawing";
import type { Face } from "./figure-fonts";
import { lettersOfHtml } from "./figure-letters";
import { boxOf, clipped, element, grown, paint } from "./figure-svg";
import { lettering } from "./figure-text";

const CONTROLS = "button:not(.legend), input, .icon, .invitation";
const UNSEEN = ".unseen, .katex-mathml, .vlist-s";
const MARGIN = 8;
const PNG_WIDTH = 2400;

function raster(canvas: HTMLCanvasElement) {
  // Slide programs smooth every image, so sharp cells are enlarged here.
  const scale = canvas.matches(".cells") ? Math.ceil(1024 / Math.max(canvas.width, canvas.height)) : 1;
  const copy = Object.assign(document.createElement("canvas"), {
    width: canvas.width * scale,
    height: canvas.height * scale,
  });
  Object.assign(copy.getContext("2d") as CanvasRenderingContext2D, {
    imageSmoothingEnabled: false,
  }).drawImage(canvas, 0, 0, copy.width, copy.height);
  const image = element("image", { ...boxOf(canvas.getBoundingClientRect()), preserveAspectRatio: "none" });
  // Inkscape does not read a plain `href`.
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", copy.toDataURL());
  return image;
}

function contents(source: Element, used: Set<Face>): Element[] {
  if (source instanceof HTMLCanvasElement) return [raster(source)];
  const style = getComputedStyle(source);
  const inside =
    source instanceof SVGSVGElement
      ? [drawing(source, used)]
      : [...source.childNodes].flatMap((child) => {
          if (child instanceof Text)
            return lettering(lettersOfHtml(child, style), style, paint("fill", style.color), used);
          if (!(child instanceof Element) || child.matches(`${CONTROLS}, ${UNSEEN}`)) return [];
          if (!child.checkVisibility()) return [];
          return [...decoration(child, getComputedStyle(child)), ...contents(child, used)];
        });
  if (style.overflow === "visible") return inside;
  return clipped(boxOf(source.getBoundingClientRect()), radiusOf(style), inside);
}

export function figureSvg(figure: Element) {
  const { x, y, width, height } = grown(figure.getBoundingClientRect(), figure.closest(".plot") ? 0 : MARGIN);
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const used = new Set<Face>();
  const picture = element("g", { transform: `translate(${-x} ${-y})` }, ...contents(figure, used));
  const svg = element(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    element("style", {}, ...[...used].map(({ css }) => css)),
    element("rect", { ...size, ...paint("fill", getComputedStyle(figure).getPropertyValue("--paper")) }),
    picture,
  );
  // The language chooses between the Japanese and the Chinese forms of a character.
  svg.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:lang", document.documentElement.lang);
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\n\t]/gu, "");
}

export async function figurePng(figure: Element) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(figureSvg(figure))}`,
  });
  await image.decode();
  const scale = PNG_WIDTH / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
