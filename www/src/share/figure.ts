// Any figure on the page as one SVG: its drawings, its rasters and its text, each where it stands.

const SVG = "http://www.w3.org/2000/svg";
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "opacity",
  "vector-effect",
];
const FONT = ["font-family", "font-size", "font-style", "font-weight"];
const CONTROLS = "button:not(.legend), input, .icon, .katex-mathml, .invitation, .unseen";
const MARGIN = 8;
const PNG_WIDTH = 2400;

function element(name: string, attributes: Record<string, string | number>) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

const boxOf = ({ x, y, width, height }: DOMRect) => ({ x, y, width, height });
const styles = (style: CSSStyleDeclaration, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));

/** Styles become attributes, which slide programs understand. */
function drawing(source: Element): Element {
  const own = [...source.attributes].filter(
    ({ name }) => !/^(class|style|role|tabindex|aria-.*|xmlns)$/.test(name),
  );
  const names = source.matches("text, tspan") ? [...PAINT, ...FONT, "text-anchor"] : PAINT;
  const copy = element(source.localName, {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...styles(getComputedStyle(source), names),
  });
  copy.append(
    ...[...source.childNodes].map((child) =>
      child instanceof Element ? drawing(child) : (child.textContent ?? ""),
    ),
  );
  return copy;
}

function raster(canvas: HTMLCanvasElement) {
  const box = boxOf(canvas.getBoundingClientRect());
  // Slide programs smooth every image, so sharp cells are enlarged here.
  const scale = canvas.matches(".cells") ? Math.ceil(1024 / Math.max(canvas.width, canvas.height)) : 1;
  const copy = Object.assign(document.createElement("canvas"), {
    width: canvas.width * scale,
    height: canvas.height * scale,
  });
  Object.assign(copy.getContext("2d") as CanvasRenderingContext2D, {
    imageSmoothingEnabled: false,
  }).drawImage(canvas, 0, 0, copy.width, copy.height);
  return element("image", { ...box, href: copy.toDataURL(), preserveAspectRatio: "none" });
}

/** One `text` for each line that the browser broke it into. */
function words(node: Text, style: CSSStyleDeclaration) {
  const [range, ruler] = [
    document.createRange(),
    document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D,
  ];
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const lines: { x: number; top: number; text: string }[] = [];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const [{ x, top, width }, line] = [range.getBoundingClientRect(), lines.at(-1)];
    if (line && (width === 0 || Math.abs(top - line.top) < 4)) line.text += letter;
    else if (width > 0 && letter.trim()) lines.push({ x, top, text: letter });
  }
  return lines.map(({ x, top, text }) => {
    const made = element("text", {
      x,
      y: top + ruler.measureText("x").fontBoundingBoxAscent,
      fill: style.color,
      ...styles(style, FONT),
    });
    made.textContent = text;
    return made;
  });
}

function trace(source: Element): Element[] {
  if (source.matches(CONTROLS) || !source.checkVisibility()) return [];
  if (source instanceof HTMLCanvasElement) return [raster(source)];
  const [style, box] = [getComputedStyle(source), boxOf(source.getBoundingClientRect())];
  if (source instanceof SVGSVGElement) {
    const copy = drawing(source);
    for (const [name, value] of Object.entries({ ...box, overflow: style.overflow }))
      copy.setAttribute(name, String(value));
    return [copy];
  }
  const rule = source.matches(".frac-line") ? [element("rect", { ...box, fill: style.color })] : [];
  const inside = [...source.childNodes].flatMap((child) =>
    child instanceof Element ? trace(child) : child instanceof Text ? words(child, style) : [],
  );
  return [...rule, ...inside];
}

export function figureSvg(figure: Element) {
  const edge = figure.closest(".plot") ? 0 : MARGIN;
  const { x, y, width, height } = figure.getBoundingClientRect();
  const box = { x: x - edge, y: y - edge, width: width + 2 * edge, height: height + 2 * edge };
  const svg = element("svg", { viewBox: Object.values(box).join(" "), width: box.width, height: box.height });
  const fonts = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule);
  svg.append(
    element("style", {}),
    element("rect", { ...box, fill: getComputedStyle(figure).getPropertyValue("--paper") }),
    ...trace(figure),
  );
  svg.firstElementChild?.append(fonts.map((font) => font.cssText).join(""));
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
