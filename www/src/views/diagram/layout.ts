// Where the nodes of the diagram stand: inputs below, a row for each layer of units, outputs above.

import type { Diagram, Unit, Weight } from "curvature-lab";
import type { Pixel } from "../../ui/pointer";
import type { Size } from "../../ui/size";

/** The side of a unit's button, in rem. */
export const BUTTON = 1.5;

export function layOut({ units, edges, omitted, faint }: Diagram, room: Size, em: number) {
  // A unit's layer is the one that reads it, so a basis model's functions are in layer 0.
  const depth = Math.max(0, ...units.map(({ layer }) => layer));
  const rows = Array.from({ length: depth + 1 }, (_, layer) => units.filter((unit) => unit.layer === layer));
  const ofLayer = (layer: number) => edges.map(({ weight }) => weight).filter((it) => it.layer === layer);
  const outputs = Math.max(1, ...ofLayer(depth).map(({ unit }) => unit));
  const inputs = Math.max(1, ...ofLayer(0).map(({ input }) => input)) + 1;
  const widest = Math.max(1, ...rows.map((row) => row.length));
  const width = Math.max(room.width, 1.6 * em * Math.max(widest, outputs));
  const slot = width / widest;
  // The first line is for the selected weights, and a second says what was left out.
  const [top, bottom] = [(omitted + faint > 0 ? 4.2 : 3.2) * em, room.height - 1.3 * em];
  const pitch = (bottom - top) / (depth + 1);
  const side = Math.min(
    3 * em,
    slot - 0.2 * em,
    depth > 1 ? Math.min(0.5 * pitch, pitch - BUTTON * em) : Infinity,
  );
  const isNamed = depth === 1 && side > 2 * em;
  const buttonsWidth = ((depth > 1 ? 2 : 1) * BUTTON + 0.15) * em;
  const buttonsFit = depth > 0 && slot > side + buttonsWidth + (isNamed ? 1.4 : 0.6) * em;
  // The units make way for the buttons of the last in a row.
  const shift = buttonsFit ? Math.max(0, side / 2 + buttonsWidth - slot / 2) : 0;
  const spread = (i: number, count: number) => (width * (i + 0.5)) / count;

  function centre({ layer, index }: Pick<Unit, "layer" | "index">): Pixel {
    const row = rows[layer] ?? [];
    const across = spread(
      row.findIndex((unit) => unit.index === index),
      row.length,
    );
    return [across - shift, depth > 0 ? bottom - layer * pitch : room.height - side / 2 - 1.4 * em];
  }
  const input = (i: number): Pixel => [spread(i + 1, inputs + 2), bottom];
  const output = (k: number): Pixel => [spread(k - 1, outputs), top];
  const shifted = ([x, y]: Pixel, down: number): Pixel => [x, y + down];
  const ends = ({ layer, unit, input: index }: Weight): [Pixel, Pixel] => [
    depth > 0 && layer === 0 ? input(index) : shifted(centre({ layer, index }), -side / 2),
    layer === depth ? output(unit) : shifted(centre({ layer: layer + 1, index: unit }), side / 2),
  ];
  return { depth, inputs, outputs, width, side, isNamed, buttonsFit, centre, input, output, ends };
}

export function distanceToEdge([x, y]: Pixel, [[x1, y1], [x2, y2]]: [Pixel, Pixel]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - x1 - share * (x2 - x1), y - y1 - share * (y2 - y1));
}
