// The map between the plane and the plot's pixels.

import type { Grid } from "curvature-lab";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { type Camera, camera, moveCamera } from "../../state/camera";
import type { Pixel } from "../../ui/pointer";
import type { Size } from "../../ui/size";

export interface Frame extends Size {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
}

export function frameOf({ centre, radius }: Camera, { width, height }: Size): Frame {
  const side = Math.max(1, Math.min(width, height));
  const [across, up] = [(radius[0] * width) / side, (radius[1] * height) / side];
  const x = scaleLinear([centre[0] - across, centre[0] + across], [0, width]);
  return { x, y: scaleLinear([centre[1] - up, centre[1] + up], [height, 0]), width, height };
}

/** The whole frame, in about `samples` square cells. */
export function gridOf({ x, y, width, height }: Frame, samples: number): Grid {
  const cell = Math.sqrt((width * height) / samples);
  const count = (length: number) => Math.max(2, Math.min(1024, Math.round(length / cell)));
  const [left, right, top, bottom] = [x.invert(0), x.invert(width), y.invert(0), y.invert(height)];
  return { left, right, top, bottom, columns: count(width), rows: count(height) };
}

/** A curve needs no rows, so it can have a column for every few pixels. */
export const columnsOf = (frame: Frame, pixels: number): Grid => ({
  ...gridOf(frame, 4),
  columns: Math.max(2, Math.min(1024, Math.round(frame.width / pixels))),
});

/** A length in pixels, in the units of each axis. */
export const inUnits = ({ x, y }: Frame, pixels: number): [number, number] => [
  x.invert(pixels) - x.invert(0),
  y.invert(0) - y.invert(pixels),
];

/** Shifts the picture by some pixels, and magnifies it about `at`. */
export function panAndZoom(size: Size, at: Pixel, shift: Pixel, factor: number) {
  const { centre, radius } = camera.peek();
  const { x, y } = frameOf({ centre, radius }, size);
  const middle = (axis: 0 | 1, length: number) => at[axis] - shift[axis] + (length / 2 - at[axis]) / factor;
  moveCamera({
    centre: [x.invert(middle(0, size.width)), y.invert(middle(1, size.height))],
    radius: [radius[0] / factor, radius[1] / factor],
  });
}

/** A line from before a great zoom can lie further out than SVG's numbers reach. */
const pixels = (at: number) => Math.max(-1e7, Math.min(1e7, at)).toFixed(1);

/** Lines of x, y pairs as an SVG path. */
export function pathOf(lines: Float64Array[], { x, y }: Pick<Frame, "x" | "y">) {
  let path = "";
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      path += `${i ? "L" : "M"}${pixels(x(line[i] as number))} ${pixels(y(line[i + 1] as number))}`;
    }
  }
  return path;
}
