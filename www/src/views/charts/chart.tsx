// The frame of every small chart: scales, ticks and axis names.

import { scaleLinear, scaleLog, scaleSymlog } from "d3-scale";
import type { ComponentChildren } from "preact";
import { setting } from "../../locales/format";
import { counting } from "../../ui/fields";
import { useTap } from "../../ui/pointer";
import { rem, useSize } from "../../ui/size";

export interface AxisSpec {
  name: string;
  /** The axis covers these. */
  values: Iterable<number>;
  log?: boolean;
  /** Logarithmic for values below zero, and linear near it. */
  deep?: boolean;
  whole?: boolean;
  /** Without ticks. */
  bare?: boolean;
}

export type Scale = ((value: number) => number) & { invert(pixel: number): number };
export interface Scales {
  x: Scale;
  y: Scale;
}

function axisOf({ values, log, deep, whole, bare }: AxisSpec, range: [number, number], spacing: number) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (Number.isFinite(value) && (!log || value > 0))
      [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) [low, high] = [1, 1];
  if (high - low <= 1e-9 * Math.abs(high))
    [low, high] = log ? [low / 3, high * 3] : [low - Number(!whole), high + 1];
  const scale = (log ? scaleLog() : deep ? scaleSymlog() : scaleLinear())
    .domain([low, high])
    .range(range)
    .clamp(true);
  const room = Math.max(2, Math.abs(range[1] - range[0]) / spacing);
  let ticks = scale.ticks(room).filter((tick) => !bare && (!whole || Number.isInteger(tick)));
  if (deep)
    ticks = counting(0, Math.log10(-low))
      .map((power) => -(10 ** power))
      .filter((tick) => tick <= high);
  if (log) {
    const leading = (digits: string) =>
      ticks.filter((tick) => digits.includes(tick.toExponential().charAt(0)));
    ticks = [ticks, leading("125")].find((some) => some.length <= room + 1) ?? leading("1");
  }
  return { scale, ticks: ticks.filter((_, i) => i % Math.ceil(ticks.length / (room + 1.5)) === 0) };
}

interface Props {
  label: string;
  x: AxisSpec;
  y: AxisSpec;
  pick?(x: number): void;
  children(scales: Scales): ComponentChildren;
}

export function Chart({ label, x, y, pick, children }: Props) {
  const [ref, size] = useSize();
  const em = rem.value;
  const foot = size.height - (x.bare ? 0.1 : 1.3) * em;
  const up = axisOf(y, [foot - 0.2 * em, 1.7 * em], 2.4 * em);
  const left = em * (0.6 + 0.56 * Math.max(1, ...up.ticks.map((tick) => setting(tick).length)));
  const right = size.width - 0.8 * em;
  const across = axisOf(x, [left + 0.4 * em, right], 4.5 * em);
  const nameRoom = em * [...x.name].reduce((sum, letter) => sum + (letter > "ÿ" ? 1 : 0.56), 1.4);
  const pointer = useTap(([at]) => pick?.(across.scale.invert(at)));
  return (
    <div class={pick ? "chart pickable" : "chart"} ref={ref}>
      {size.width > 0 && (
        <svg {...size} role="img" aria-label={label} {...pointer}>
          <path class="grid" d={up.ticks.map((tick) => `M${left} ${up.scale(tick)}H${right}`).join("")} />
          <path
            class="baseline"
            d={`M${left} ${foot}H${right}${across.ticks.map((tick) => `M${across.scale(tick)} ${foot}v${0.25 * em}`).join("")}`}
          />
          <g class="ticks">
            {up.ticks.map((tick) => (
              <text key={tick} x={left - 0.3 * em} y={up.scale(tick) + 0.35 * em} text-anchor="end">
                {setting(tick)}
              </text>
            ))}
          </g>
          <g class="ticks">
            {across.ticks
              .filter((tick) => across.scale(tick) < size.width - nameRoom)
              .map((tick) => (
                <text key={tick} x={across.scale(tick)} y={size.height - 0.2 * em} text-anchor="middle">
                  {setting(tick)}
                </text>
              ))}
          </g>
          <text x={size.width} y={size.height - 0.2 * em} text-anchor="end">
            {x.name}
          </text>
          <text y={em}>{y.name}</text>
          {children({ x: across.scale, y: up.scale })}
        </svg>
      )}
    </div>
  );
}

/** A path through points given as two lists. It has gaps where a value is missing. */
export function linePath({ x, y }: Scales, xs: ArrayLike<number>, ys: ArrayLike<number | undefined>) {
  const step = (value: number | undefined, i: number) =>
    value === undefined
      ? ""
      : `${ys[i - 1] === undefined ? "M" : "L"}${x(xs[i] as number).toFixed(1)} ${y(value).toFixed(1)}h0`;
  return Array.from(ys, step).join("");
}
