// The points: one path for each class, however many there are.

import { memo } from "../../ui/memo";
import { distance, type Pixel } from "../../ui/pointer";
import { rem } from "../../ui/size";
import { classColour, classSymbol } from "../parts/colours";
import type { Frame } from "./frame";

export const markRadius = (count: number) => rem.value * Math.max(0.12, Math.min(0.42, 1.25 / count ** 0.29));

export function pixelOfPoint(points: Float64Array, index: number, { x, y }: Frame): Pixel {
  return [x(points[3 * index] as number), y(points[3 * index + 1] as number)];
}

export function nearestPoint(points: Float64Array, frame: Frame, at: Pixel, reach: number) {
  let [best, least] = [undefined as number | undefined, reach];
  for (let index = 0; index < points.length / 3; index++) {
    const away = distance(pixelOfPoint(points, index, frame), at);
    if (away <= least) [best, least] = [index, away];
  }
  return best;
}

/** A class's mark in relative path commands, so that placing it costs one `M`. */
function stamp(index: number, radius: number) {
  const r = radius.toFixed(1);
  const outline = classSymbol(index, radius)() ?? "";
  if (outline.includes("A")) return `m${r} 0a${r} ${r} 0 1 0 0 .01z`;
  let [x, y] = [0, 0];
  return outline.replace(/([ML])(-?[\d.]+),(-?[\d.]+)/g, (_, command: string, toX: string, toY: string) => {
    const step = `${command.toLowerCase()}${(Number(toX) - x).toFixed(2)} ${(Number(toY) - y).toFixed(2)}`;
    [x, y] = [Number(toX), Number(toY)];
    return step;
  });
}

interface Props {
  points: Float64Array;
  frame: Frame;
  radius: number;
  hollow?: boolean;
  /** A curve's points all look alike, whatever classes they have. */
  plain?: boolean;
}

export const Marks = memo(({ points, frame, radius, hollow, plain }: Props) => {
  const paths = new Map<number, { stamp: string; path: string; taken: Set<number> }>();
  // The scales, as plain arithmetic: there may be 20,000 points.
  const [x0, y0] = [frame.x.invert(0), frame.y.invert(0)];
  const [across, down] = [
    frame.width / (frame.x.invert(frame.width) - x0),
    frame.height / (frame.y.invert(frame.height) - y0),
  ];
  const crowding = 1.7 * radius;
  for (let index = 0; index < points.length / 3; index++) {
    const x = across * ((points[3 * index] as number) - x0);
    const y = down * ((points[3 * index + 1] as number) - y0);
    if (!(x > -radius && x < frame.width + radius && y > -radius && y < frame.height + radius)) continue;
    const kind = plain ? 0 : (points[3 * index + 2] as number);
    const entry = paths.get(kind) ?? { stamp: stamp(kind, radius), path: "", taken: new Set() };
    if (!entry.path) paths.set(kind, entry);
    // In a crowd, a mark that would lie on top of another of its class is not drawn.
    const spot = Math.round(x / crowding) * 8192 + Math.round(y / crowding);
    if (points.length > 3000 && entry.taken.has(spot)) continue;
    entry.taken.add(spot);
    entry.path += `M${x.toFixed(1)} ${y.toFixed(1)}${entry.stamp}`;
  }
  return (
    <g
      class={hollow ? "hollow" : "marks"}
      stroke-width={hollow ? Math.max(1, radius / 3) : radius > 3 ? radius / 2.2 : 0}
    >
      {[...paths]
        .sort(([a], [b]) => a - b)
        .map(([kind, { path }]) => (
          <path
            key={kind}
            d={path}
            fill={hollow ? "none" : classColour(kind)}
            stroke={hollow ? classColour(kind) : undefined}
          />
        ))}
    </g>
  );
});
