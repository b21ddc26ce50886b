// Where the browser has put each letter of some text.

export interface Letter {
  text: string;
  /** The start of its baseline. */
  x: number;
  y: number;
  width: number;
}

/** A letter keeps its accents. */
const LETTER = /.\p{M}*/gsu;

let ruler: OffscreenCanvasRenderingContext2D | null;

/** In the window's pixels. */
export function lettersOfHtml(node: Text, style: CSSStyleDeclaration): Letter[] {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  if (!ruler) return [];
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ascent = ruler.measureText("x").fontBoundingBoxAscent;
  const range = document.createRange();
  return [...node.data.matchAll(LETTER)].flatMap(({ 0: text, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + text.length);
    // At a line break, an empty box on the line above comes first.
    const box = [...range.getClientRects()].at(-1);
    return box && (box.width > 0 || text.trim())
      ? { text, x: box.x, y: box.y + ascent, width: box.width }
      : [];
  });
}

/** In the drawing's own units, for each part that may have a style of its own. */
export function lettersOfSvg(source: SVGTextElement) {
  const parts: { parent: Element; letters: Letter[] }[] = [];
  const [walker, count] = [
    document.createTreeWalker(source, NodeFilter.SHOW_TEXT),
    source.getNumberOfChars(),
  ];
  // The browser numbers the letters that are left once it has collapsed the spaces.
  let [index, afterSpace] = [0, true];
  while (walker.nextNode()) {
    const letters: Letter[] = [];
    for (const [text] of (walker.currentNode.textContent ?? "").matchAll(LETTER)) {
      const isSpace = /^[ \t\r\n]$/.test(text);
      if ((isSpace && afterSpace) || index >= count) continue;
      const { x, y } = source.getStartPositionOfChar(index);
      letters.push({ text, x, y, width: source.getSubStringLength(index, text.length) });
      [index, afterSpace] = [index + text.length, isSpace];
    }
    parts.push({ parent: walker.currentNode.parentElement ?? source, letters });
  }
  return parts;
}
