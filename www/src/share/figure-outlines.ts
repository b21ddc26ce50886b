// The outlines in KaTeX's TrueType fonts. A library for every kind of font would be a fifth of the page's
// script, and these need little: they have no composite glyphs, no kerning and only 16-bit offsets.

export interface Outlines {
  has(letter: string): boolean;
  /** SVG path data for `text`, whose baseline starts at `x`, `y`. */
  path(text: string, x: number, y: number, size: number): string;
}

interface Point {
  x: number;
  y: number;
  onCurve: boolean;
}

/** The bits of a point's flag. Those for y are twice those for x. */
const [ON_CURVE, SHORT_X, REPEATED, SAME_OR_POSITIVE_X] = [1, 2, 8, 16];

/** Reads big-endian numbers one after another. */
function reader(file: DataView, start: number) {
  let place = start;
  const skip = (bytes: number) => {
    place += bytes;
    return place - bytes;
  };
  return {
    skip,
    byte: () => file.getUint8(skip(1)),
    word: () => file.getUint16(skip(2)),
    signed: () => file.getInt16(skip(2)),
  };
}

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, i) => make(i));

function tableAt(file: DataView, tag: string) {
  const records = times(file.getUint16(4), (i) => 12 + 16 * i);
  const record = records.find((at) => String.fromCharCode(...times(4, (i) => file.getUint8(at + i))) === tag);
  if (!record) throw new Error(`A font has no ${tag} table.`);
  return file.getUint32(record + 8);
}

/** The glyph of a character, from the segments of a `cmap` of format 4. It is 0 if there is none. */
function glyphOf(file: DataView, code: number) {
  const cmap = tableAt(file, "cmap");
  const maps = times(file.getUint16(cmap + 2), (i) => cmap + file.getUint32(cmap + 8 + 8 * i));
  const map = maps.find((at) => file.getUint16(at) === 4);
  if (!map) return 0;
  const stride = file.getUint16(map + 6);
  const end = times(stride / 2, (i) => map + 14 + 2 * i).find((at) => file.getUint16(at) >= code);
  if (!end) return 0;
  const [start, delta, link] = [end + 2 + stride, end + 2 + 2 * stride, end + 2 + 3 * stride];
  const [index, offset] = [code - file.getUint16(start), file.getUint16(link)];
  if (index < 0) return 0;
  const glyph = offset ? file.getUint16(link + offset + 2 * index) : code;
  return glyph && (glyph + file.getUint16(delta)) & 0xffff;
}

function contoursOf(file: DataView, glyph: number): Point[][] {
  const offset = (glyph: number) => 2 * file.getUint16(tableAt(file, "loca") + 2 * glyph);
  if (offset(glyph) === offset(glyph + 1)) return [];
  const { skip, byte, word, signed } = reader(file, tableAt(file, "glyf") + offset(glyph));
  const count = signed();
  // Neither the bounding box nor the hints are needed.
  skip(8);
  const ends = times(count, () => word() + 1);
  skip(word());
  const flags: number[] = [];
  while (flags.length < (ends.at(-1) ?? 0)) {
    const flag = byte();
    flags.push(...times(flag & REPEATED ? 1 + byte() : 1, () => flag));
  }
  const coordinates = (short: number, sameOrPositive: number) => {
    let value = 0;
    return flags.map((flag) => {
      if (flag & short) value += flag & sameOrPositive ? byte() : -byte();
      else if (!(flag & sameOrPositive)) value += signed();
      return value;
    });
  };
  const [xs, ys] = [
    coordinates(SHORT_X, SAME_OR_POSITIVE_X),
    coordinates(2 * SHORT_X, 2 * SAME_OR_POSITIVE_X),
  ];
  const points = flags.map((flag, i) => ({ x: xs[i] ?? 0, y: ys[i] ?? 0, onCurve: (flag & ON_CURVE) > 0 }));
  return ends.map((end, i) => points.slice(ends[i - 1] ?? 0, end));
}

/** The glyphs after the last that has a width share that one. */
function advanceOf(file: DataView, glyph: number) {
  const last = file.getUint16(tableAt(file, "hhea") + 34) - 1;
  return file.getUint16(tableAt(file, "hmtx") + 4 * Math.min(glyph, last));
}

function traced(contour: Point[], written: (point: Point) => string) {
  const at = (i: number) => contour.at(i % contour.length) as Point;
  // Between two control points, the curve passes through their middle.
  const reached = (a: Point, b: Point) =>
    written(a.onCurve ? a : b.onCurve ? b : { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, onCurve: true });
  const segments = contour.map((point, i) => {
    if (!point.onCurve) return `Q${written(point)} ${reached(point, at(i + 1))}`;
    return at(i - 1).onCurve ? `L${written(point)}` : "";
  });
  return `M${reached(at(-1), at(0))}${segments.join("")}Z`;
}

export function readOutlines(bytes: Uint8Array): Outlines {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitsPerEm = file.getUint16(tableAt(file, "head") + 18);
  const glyphFor = (letter: string) => glyphOf(file, letter.codePointAt(0) ?? 0);
  const rounded = (value: number) => Number(value.toFixed(2));
  return {
    has: (letter) => glyphFor(letter) > 0,
    path(text, left, baseline, size) {
      const scale = size / unitsPerEm;
      let [data, pen] = ["", 0];
      const written = ({ x, y }: Point) =>
        `${rounded(left + (pen + x) * scale)} ${rounded(baseline - y * scale)}`;
      for (const glyph of [...text].map(glyphFor)) {
        for (const contour of contoursOf(file, glyph)) data += traced(contour, written);
        pen += advanceOf(file, glyph);
      }
      return data;
    },
  };
}
