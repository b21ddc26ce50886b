// Which part of the plane the plot shows, in the user's units.

import { signal } from "@preact/signals";
import type { Summary } from "curvature-lab";

/** Along each axis, the middle of the plot and the distance to the edge of its inner square. */
export interface Camera {
  centre: [number, number];
  radius: [number, number];
}

export const camera = signal<Camera>({ centre: [0, 0], radius: [2.6, 2.6] });

function extent(points: Float64Array, axis: number) {
  let [low, high] = [Infinity, -Infinity];
  for (let i = axis; i < points.length; i += 3) {
    const x = points[i] as number;
    low = Math.min(low, x);
    high = Math.max(high, x);
  }
  return [low, high] as const;
}

/**
 * Shows every point, with equal model units on both axes unless that would flatten the data.
 * A curve's two axes have nothing to do with each other.
 */
export function showAll({ points, axes, nature }: Summary) {
  const [x, y] = axes.map(({ centre, scale }, axis) => {
    const [low, high] = points.length > 0 ? extent(points, axis) : [centre, centre];
    return { middle: (low + high) / 2, reach: (0.68 * (high - low)) / scale, scale };
  }) as [Span, Span];
  const most = Math.max(x.reach, y.reach) || 2.6;
  const isOwn = (reach: number) => reach > 0 && (nature.isCurve || reach < most / 5);
  const radius = ({ reach, scale }: Span) => scale * (isOwn(reach) ? reach : most);
  moveCamera({ centre: [x.middle, y.middle], radius: [radius(x), radius(y)] });
}

interface Span {
  middle: number;
  reach: number;
  scale: number;
}

/** Keeps the view within what a float can tell apart. */
export function moveCamera({ centre, radius }: Camera) {
  const clamp = (x: number, low: number) => Math.max(low, Math.min(1e50, x));
  const within = (axis: 0 | 1) => clamp(radius[axis], Math.max(1e-50, 1e-11 * Math.abs(centre[axis])));
  camera.value = {
    centre: [clamp(centre[0], -1e50), clamp(centre[1], -1e50)],
    radius: [within(0), within(1)],
  };
}
