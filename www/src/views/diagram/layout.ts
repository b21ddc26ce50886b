// Where the nodes of the diagram stand: inputs below, units in the middle, outputs above.

import type { Diagram, Weight } from "curvature-lab";
import type { Pixel } from "../../ui/pointer";
import type { Size } from "../../ui/size";

export function layOut({ units }: Diagram, outputs: number, network: boolean, room: Size, em: number) {
  const width = Math.max(room.width, 1.6 * em * Math.max(units.length, outputs));
  const slot = width / Math.max(1, units.length);
  const side = Math.min(3 * em, slot - 0.2 * em);
  const middle = network ? room.height / 2 : room.height - side / 2 - 1.4 * em;
  const spread = (i: number, count: number) => (width * (i + 0.5)) / count;
  const unit = (index: number) =>
    spread(
      units.findIndex((unit) => unit.index === index),
      units.length,
    );
  const input = (i: number): Pixel => [spread(i + 1, 5), room.height - 1.3 * em];
  const output = (k: number): Pixel => [spread(k - 1, outputs), 1.5 * em];
  const ends = (weight: Weight): [Pixel, Pixel] =>
    weight.letter === "a"
      ? [input(weight.i), [unit(weight.j), middle + side / 2]]
      : [[unit(weight.letter === "b" ? weight.j : weight.i), middle - side / 2], output(weight.k)];
  return { width, slot, side, middle, unit, input, output, ends };
}

export function distanceToEdge([x, y]: Pixel, [[x1, y1], [x2, y2]]: [Pixel, Pixel]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - x1 - share * (x2 - x1), y - y1 - share * (y2 - y1));
}
