import katex from "katex";
import { useMemo } from "preact/hooks";
import { type Args, type Key, type Message, type Piece, pieces } from "../locales";

/** Typeset mathematics, with MathML. `tex` is the project's own, never a user's text. */
export function Tex({ tex, display = false }: { tex: string; display?: boolean }) {
  const html = useMemo(
    () => katex.renderToString(display ? `\\displaystyle ${tex}` : tex, { trust: true, strict: false }),
    [tex, display],
  );
  return <span class="tex" dangerouslySetInnerHTML={{ __html: html }} />;
}

function draw({ style, text }: Piece) {
  if (style === "tex") return <Tex tex={text} />;
  return style === "plain" ? text : <span class={`symbol-${style}`}>{text}</span>;
}

export function Says({ message }: { message: Message }) {
  return <span>{pieces(message).map(draw)}</span>;
}

export function T({ k, ...args }: { k: Key } & Args) {
  return <Says message={{ key: k, args }} />;
}
