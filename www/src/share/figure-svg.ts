// The plain SVG that drawing and slide programs understand: no CSS, no units and no nested viewports.

import { rgb } from "d3-color";

export type Attributes = Record<string, string | number>;
export type Box = Record<"x" | "y" | "width" | "height", number>;

export function element(name: string, attributes: Attributes, ...children: (Element | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes))
    made.setAttribute(key, String(typeof value === "number" ? Number(value.toFixed(3)) : value));
  made.append(...children);
  return made;
}

export const boxOf = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

let clips = 0;

export function clipped(box: Box, radius: number, children: Element[]) {
  if (children.length === 0) return [];
  const id = `clip${++clips}`;
  return [
    element("clipPath", { id }, element("rect", { ...box, rx: radius })),
    element("g", { "clip-path": `url(#${id})` }, ...children),
  ];
}

let pixel: OffscreenCanvasRenderingContext2D | null;

/** Painting a pixel reads every notation that CSS has, such as the result of `color-mix`. */
export function colourOf(css: string) {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel || css === "none") return undefined;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return alpha === 0 ? undefined : rgb(red, green, blue, alpha / 255);
}

/** Inkscape reads no colour with an alpha, so that becomes an opacity. */
export function paint(part: "fill" | "stroke", css: string, opacity = 1): Attributes {
  const colour = colourOf(css);
  if (!colour) return { [part]: "none" };
  const alpha = opacity * colour.opacity;
  return { [part]: colour.formatHex(), ...(alpha < 1 && { [`${part}-opacity`]: alpha }) };
}
