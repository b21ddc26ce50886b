// What the other panels point out in the plot.

import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { tab } from "../../state/layout";
import { selectedEntry, selectedPoint, spotlight } from "../../state/selection";
import { rem } from "../../ui/size";
import type { Frame } from "./frame";
import { pixelOfPoint } from "./marks";

interface Props {
  points: Float64Array;
  frame: Frame;
  radius: number;
}

/** Circles of the given radii around points, as one path. */
export function circles({ points, frame }: Pick<Props, "points" | "frame">, sizes: [number, number][]) {
  const circle = ([index, r]: [number, number]) => {
    const [x, y] = pixelOfPoint(points, index, frame);
    return Math.abs(x + y) < 1e5
      ? `M${(x + r).toFixed(1)} ${y.toFixed(1)}a${r.toFixed(1)} ${r.toFixed(1)} 0 1 0 0 .01z`
      : "";
  };
  return sizes.map(circle).join("");
}

/** Each point's term, or a symbol's value there: area for size, colour for sign. */
export function Halos(props: Props) {
  const { quantity } = spotlight.value;
  const entry = tab.value === "matrices" || tab.value === "derivation" ? selectedEntry.value : undefined;
  const source = quantity ? { quantity } : entry && { entry };
  const pairs = useAnswer(source && { type: "halos", source }).value ?? [];
  const largest = Math.min(1.5 * rem.value, 4 * props.radius);
  const sizes = (sign: number) =>
    Array.from(
      { length: pairs.length / 2 },
      (_, i) => [pairs[2 * i] as number, sign * (pairs[2 * i + 1] as number)] as const,
    )
      .filter(([, share]) => share > 0.01)
      .map(([index, share]): [number, number] => [
        index,
        Math.hypot(props.radius * 1.2, largest * Math.sqrt(share)),
      ]);
  return (
    <g class="halos">
      <path class="positive" d={circles(props, sizes(1))} />
      <path class="negative" d={circles(props, sizes(-1))} />
    </g>
  );
}

export function Rings(props: Props) {
  const { point, redrawn = [] } = spotlight.value;
  const around = (indices: (number | undefined)[], gap: number) =>
    circles(
      props,
      indices
        .filter((index) => index !== undefined)
        .slice(0, 1000)
        .map((index) => [index, props.radius + gap * rem.value]),
    );
  return (
    <>
      <path class="ring dashed" d={around([point], 0.4) + around(redrawn, 0.25)} />
      <path class="ring vector" d={around(summary.value.vectors, 0.45)} />
      <path class="ring" d={around([selectedPoint.value], 0.4)} />
    </>
  );
}

/** The points with the labels of the latest draw. Only two classes leave no doubt what that is. */
export function withRedrawnLabels(points: Float64Array, classes: number) {
  const { redrawn } = spotlight.value;
  if (!redrawn || classes > 2) return points;
  const copy = points.slice();
  for (const index of redrawn) copy[3 * index + 2] = 1 - (copy[3 * index + 2] as number);
  return copy;
}
