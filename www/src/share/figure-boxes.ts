// What CSS paints around an element: highlights, fraction bars, rules and frames.

import { type Box, boxOf, colourOf, element, grown, paint } from "./figure-svg";

function borders({ x, y, width, height }: Box, style: CSSStyleDeclaration) {
  const paths = {
    top: (inset: number) => `M${x} ${y + inset}h${width}`,
    bottom: (inset: number) => `M${x} ${y + height - inset}h${width}`,
    left: (inset: number) => `M${x + inset} ${y}v${height}`,
    right: (inset: number) => `M${x + width - inset} ${y}v${height}`,
  };
  return Object.entries(paths).flatMap(([side, path]) => {
    const read = (part: string) => style.getPropertyValue(`border-${side}-${part}`);
    const thickness = Number.parseFloat(read("width"));
    if (!(thickness > 0)) return [];
    return element("path", {
      d: path(thickness / 2),
      fill: "none",
      ...paint("stroke", read("color")),
      "stroke-width": thickness,
      "stroke-dasharray": read("style") === "dashed" ? 3 * thickness : "none",
    });
  });
}

export const radiusOf = (style: CSSStyleDeclaration) => Number.parseFloat(style.borderTopLeftRadius);

export function decoration(source: Element, style: CSSStyleDeclaration) {
  // The page draws frames as shadows without blur, which take no room.
  const [, frame, spread] = style.boxShadow.match(/^(.*\)) 0px 0px 0px ([\d.]+)px$/) ?? [];
  const rx = radiusOf(style);
  return [...source.getClientRects()].map(boxOf).flatMap((box) => {
    const parts = borders(box, style);
    if (colourOf(style.backgroundColor))
      parts.unshift(element("rect", { ...box, rx, ...paint("fill", style.backgroundColor) }));
    if (frame) {
      const line = { fill: "none", ...paint("stroke", frame), "stroke-width": Number(spread) };
      parts.push(element("rect", { ...grown(box, Number(spread) / 2), rx, ...line }));
    }
    return parts;
  });
}
