import katex, { type KatexOptions } from "katex";
import { useMemo } from "preact/hooks";
import { type Args, type Key, type Message, type Piece, parse, pieces, withoutTex } from "../locales";

/** A lesson from a file may hold any TeX, so only the two commands that mark parts are trusted. */
const OPTIONS: KatexOptions = {
  trust: ({ command }) => command === "\\htmlClass" || command === "\\htmlData",
  strict: false,
  throwOnError: false,
  maxSize: 10,
};

/** KaTeX throws, whatever its options, on TeX that is nested deeper than the stack. */
function typeset(tex: string) {
  try {
    return katex.renderToString(tex, OPTIONS);
  } catch {
    return undefined;
  }
}

/** Typeset mathematics, with MathML. */
export function Tex({ tex, display = false }: { tex: string; display?: boolean }) {
  const html = useMemo(() => typeset(display ? `\\displaystyle ${tex}` : tex), [tex, display]);
  if (html === undefined) return <code>{tex}</code>;
  return <span class="tex" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** A table's heading. Not every screen reader takes MathML for one, so it has plain text too. */
export function TexHeading({ tex, scope }: { tex: string; scope: "row" | "col" }) {
  return (
    <th scope={scope}>
      <span aria-hidden="true">
        <Tex tex={tex} />
      </span>
      <span class="unseen">{withoutTex(tex)}</span>
    </th>
  );
}

function draw({ style, text }: Piece) {
  if (style === "tex") return <Tex tex={text} />;
  return style === "plain" ? text : <span class={`symbol-${style}`}>{text}</span>;
}

export function Says({ message }: { message: Message }) {
  return <span>{pieces(message).map(draw)}</span>;
}

export function Marked({ text }: { text: string }) {
  return <span>{parse(text).map(draw)}</span>;
}

export function T({ k, ...args }: { k: Key } & Args) {
  return <Says message={{ key: k, args }} />;
}
