// The picture of ln p on a plane.

import type { Arrow, Grid, Landscape } from "curvature-lab";
import { scaleLinear } from "d3-scale";
import { t } from "../../locales";
import { arrowOf } from "../../ui/arrows";
import { distance, type Gesture, type Pixel, usePointer } from "../../ui/pointer";
import { rem, type Size } from "../../ui/size";
import { heightRamp } from "../parts/colours";
import { Axes } from "../plot/axes";
import { type Frame, pathOf } from "../plot/frame";
import { GridLayer } from "../plot/grid-layer";

export function frameOfGrid({ left, right, bottom, top }: Grid, size: Size): Frame {
  return {
    x: scaleLinear([left, right], [0, size.width]),
    y: scaleLinear([bottom, top], [size.height, 0]),
    ...size,
  };
}

export function HeightLayer({ heights, grid, size }: { heights: Float64Array; grid: Grid; size: Size }) {
  const ramp = heightRamp.value;
  const paint = (pixels: Uint32Array) =>
    pixels.set(heights.map((height) => ramp[Math.round(255 * height)] ?? 0));
  return <GridLayer grid={grid} frame={frameOfGrid(grid, size)} paint={paint} inputs={[heights, ramp]} />;
}

/** The pixels from `from` to a point of the plane, cut short where they would leave the picture. */
function within(frame: Frame, from: Pixel, to: [number, number]) {
  const [dx, dy] = [frame.x(to[0]) - from[0], frame.y(to[1]) - from[1]];
  const room = (delta: number, at: number) =>
    Math.abs((delta > 0 ? frame.width - 10 - at : at - 10) / delta) || 0;
  const share = Math.min(1, room(dx, from[0]), room(dy, from[1]));
  return { shift: [share * dx, share * dy] as Pixel, isCut: share < 1 };
}

/** An arrow that is cut short gets an open head. */
function StepArrow({ from, arrow, frame }: { from: Pixel; arrow: Arrow; frame: Frame }) {
  const {
    shift: [dx, dy],
    isCut,
  } = within(frame, from, arrow.to);
  const length = Math.hypot(dx, dy);
  if (!(length > 4)) return null;
  const head = Math.min(length, 0.8 * rem.value);
  return (
    <g
      class={`arrow by-${arrow.method}`}
      transform={`translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
    >
      <path class={`series by-${arrow.method}`} d={`M0 0H${length - head}`} />
      <path class={isCut ? "head open" : "head"} d={`M${length} 0l${-head} ${0.4 * head}v${-0.8 * head}z`} />
    </g>
  );
}

/** Begins a move of the weights, and gives the function that takes them to a point. */
export type Grab = () => { to(point: [number, number]): void; end(): void };

/** Lets the handle at `from` be dragged, or moved with the arrow keys. */
export function useHandle(frame: Frame, from: Pixel, grab: Grab) {
  const { width, height } = frame;
  const place = ([left, top]: Pixel): [number, number] => [
    frame.x.invert(Math.max(0, Math.min(width, left))),
    frame.y.invert(Math.max(0, Math.min(height, top))),
  ];
  const pointer = usePointer({
    press(at): Gesture {
      if (distance(at, from) > 1.8 * rem.value) return {};
      const { to, end } = grab();
      return { holds: true, drag: (pixel) => to(place(pixel)), end };
    },
  });
  const onKeyDown = (event: KeyboardEvent) => {
    const move = arrowOf(event);
    if (!move) return;
    const { to, end } = grab();
    to(place([from[0] + (move[0] * width) / 20, from[1] + (move[1] * height) / 20]));
    end();
  };
  return { role: "application", tabindex: 0, width, height, onKeyDown, ...pointer } as const;
}

interface JourneyProps extends Pick<Landscape, "path" | "arrows"> {
  frame: Frame;
  from: Pixel;
}

/** The steps so far, the next step of each method, and the handle. */
export function Journey({ path, arrows, frame, from }: JourneyProps) {
  return (
    <>
      <path class="trail" d={pathOf([path], frame)} />
      {path.length < 120 && <path class="trail dots" d={pathOf([path], frame).replaceAll("L", "h0M")} />}
      {arrows.toReversed().map((arrow) => (
        <StepArrow key={arrow.method} from={from} arrow={arrow} frame={frame} />
      ))}
      <circle class="handle" cx={from[0]} cy={from[1]} r={0.45 * rem.value} />
    </>
  );
}

export function Terrain({ landscape, side, grab }: { landscape: Landscape; side: number; grab: Grab }) {
  const { grid, heights, contours, quadratics, here, arrows, path, labels } = landscape;
  const size = { width: side, height: side };
  const frame = frameOfGrid(grid, size);
  const from: Pixel = [frame.x(here[0]), frame.y(here[1])];
  const handle = useHandle(frame, from, grab);
  const names = labels.map((label, i) => label || t("landscape.direction", { number: i + 1 }));
  return (
    <div class="terrain" style={{ width: `${side}px`, height: `${side}px` }}>
      <HeightLayer heights={heights} grid={grid} size={size} />
      <svg aria-label={t("landscape.label")} {...handle}>
        <path class="contours" d={pathOf(contours, frame)} />
        <Axes frame={frame} names={names} />
        <path class="series model by-natural-gradient" d={pathOf(quadratics[1], frame)} />
        <path class="series model by-newton" d={pathOf(quadratics[0], frame)} />
        {arrows.map(
          ({ method, unguarded }) =>
            unguarded && (
              <path
                key={method}
                class={`series former by-${method}`}
                d={`M${from}l${within(frame, from, unguarded).shift}`}
              />
            ),
        )}
        <Journey path={path} arrows={arrows} frame={frame} from={from} />
      </svg>
    </div>
  );
}
