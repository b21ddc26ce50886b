// A key inside the plot, where an exported figure keeps it.

import type { ComponentChildren } from "preact";
import type { Pixel } from "../../ui/pointer";
import { rem } from "../../ui/size";
import type { Frame } from "./frame";

export interface Surroundings {
  frame: Frame;
  /** `x1, x2, class` for each point. */
  points: Float64Array[];
  /** `x, y` along each line. */
  lines?: Float64Array[];
}

/** In rem. */
const [ROW, PADDING, MARK] = [1.15, 0.25, 1.2];

/** In rem, and roughly: a Japanese letter is square. */
const widthOf = (name: string) => [...name].reduce((sum, letter) => sum + (letter > "ÿ" ? 1 : 0.47), 0);

/** The top left of the place that hides least, among those clear of the buttons and the axes' text. */
function clearestPlace({ frame, points, lines = [] }: Surroundings, [width, height]: Pixel) {
  const em = rem.value;
  const [right, left] = [frame.width - width - 0.4 * em, 2.6 * em];
  const [top, bottom] = [2.4 * em, frame.height - height - 2.7 * em];
  const places = [top, bottom].flatMap((y) => [right, left].map((x): Pixel => [x, y]));
  const hidden = ([x, y]: Pixel, lists: Float64Array[], stride: number) => {
    // The box goes into the data's units, which is far quicker than each point into pixels.
    const gap = 0.4 * em;
    const [least, most] = [frame.x.invert(x - gap), frame.x.invert(x + width + gap)];
    const [lowest, highest] = [frame.y.invert(y + height + gap), frame.y.invert(y - gap)];
    let count = 0;
    for (const list of lists) {
      for (let i = 0; i < list.length; i += stride) {
        const x1 = list[i] as number;
        const x2 = list[i + 1] as number;
        if (x1 > least && x1 < most && x2 > lowest && x2 < highest) count++;
      }
    }
    return count;
  };
  // A point matters more than any length of line.
  const costs = places.map((place) => hidden(place, points, 3) + Math.min(0.5, hidden(place, lines, 2)));
  return places[costs.indexOf(Math.min(...costs))] as Pixel;
}

interface Props extends Surroundings {
  /** Each name, and its mark drawn about the origin. */
  entries: [string, ComponentChildren][];
}

export function PlotKey({ entries, ...surroundings }: Props) {
  const em = rem.value;
  const width = (Math.max(...entries.map(([name]) => widthOf(name))) + MARK + 2 * PADDING) * em;
  const height = (entries.length * ROW + 2 * PADDING) * em;
  return (
    <g class="class-key" transform={`translate(${clearestPlace(surroundings, [width, height])})`}>
      <rect class="backing" width={width} height={height} rx={0.35 * em} />
      {entries.map(([name, mark], i) => (
        <g key={i} transform={`translate(${(PADDING + 0.5) * em} ${(PADDING + ROW * (i + 0.5)) * em})`}>
          {mark}
          <text x={0.7 * em} y={0.35 * em}>
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}
