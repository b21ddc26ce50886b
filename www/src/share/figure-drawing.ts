// A copy of one of the page's SVG drawings that needs no stylesheet.

import type { Face } from "./figure-fonts";
import { lettersOfSvg } from "./figure-letters";
import { type Attributes, element, paint } from "./figure-svg";
import { lettering } from "./figure-text";

const GEOMETRY = /^(d|points|transform|[cr]?[xy][12]?|r|width|height)$/;

/** Lengths such as `0.3em` become plain numbers. */
function geometry(source: SVGGraphicsElement): Attributes {
  const own = [...source.attributes].filter(({ name }) => GEOMETRY.test(name));
  return Object.fromEntries(
    own.map(({ name, value }) => {
      const length: unknown = Reflect.get(source, name);
      return [name, length instanceof SVGAnimatedLength ? length.baseVal.value : value];
    }),
  );
}

function paints(source: SVGGraphicsElement, style: CSSStyleDeclaration): Attributes {
  const fill = paint("fill", style.fill, Number(style.fillOpacity));
  if (style.stroke === "none") return fill;
  // A stroke that ignores its drawing's scale must still grow with the whole figure.
  const { a, b } = (style.vectorEffect === "non-scaling-stroke" && source.getScreenCTM()) || { a: 1, b: 0 };
  const length = (css: string) => Number.parseFloat(css) / Math.hypot(a, b);
  const dashes = style.strokeDasharray;
  return {
    ...fill,
    ...paint("stroke", style.stroke, Number(style.strokeOpacity)),
    "stroke-width": length(style.strokeWidth),
    "stroke-dasharray": dashes === "none" ? dashes : dashes.split(",").map(length).join(" "),
    "stroke-linecap": style.strokeLinecap,
    "stroke-linejoin": style.strokeLinejoin,
    "paint-order": style.paintOrder,
  };
}

function shapes(source: Element, used: Set<Face>): Element[] {
  const style = getComputedStyle(source);
  if (!(source instanceof SVGGraphicsElement) || style.display === "none") return [];
  const faded: Attributes =
    style.opacity === "1" || source.dataset.stale === "true" ? {} : { opacity: style.opacity };
  if (source instanceof SVGGeometryElement)
    return [element(source.localName, { ...geometry(source), ...paints(source, style), ...faded })];
  const inside =
    source instanceof SVGTextElement
      ? lettersOfSvg(source).flatMap(({ parent, letters }) => {
          const own = getComputedStyle(parent);
          return lettering(letters, own, paints(source, own), used);
        })
      : [...source.children].flatMap((child) => shapes(child, used));
  const transform = source.getAttribute("transform");
  const shared = { ...faded, ...(transform && { transform }) };
  return Object.keys(shared).length > 0 ? [element("g", shared, ...inside)] : inside;
}

export function drawing(source: SVGSVGElement, used: Set<Face>) {
  const { a, b, c, d, e, f } = source.getScreenCTM() ?? new DOMMatrix();
  return element("g", { transform: `matrix(${[a, b, c, d, e, f].join(" ")})` }, ...shapes(source, used));
}
