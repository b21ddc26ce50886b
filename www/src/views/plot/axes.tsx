import { rem } from "../../ui/size";
import { WeightName } from "../parts/symbols";
import type { Frame } from "./frame";

function ticks(scale: Frame["x"], room: number) {
  const large =
    scale.domain().some((end) => Math.abs(end) >= 1e7) || scale.domain().every((end) => Math.abs(end) < 1e-4);
  const format = scale.tickFormat(room, large ? "~e" : "~f");
  return scale.ticks(room).map((value) => ({ value, at: scale(value), text: format(value) }));
}

function AxisName({ name }: { name: string }) {
  if (name === "t") return <tspan class="letter">t</tspan>;
  const label = name.replace(/^x([12])$/, "x_{$1}");
  if (/^[xwa-e]_\{[\d,]+\}$/.test(label)) return <WeightName label={label} />;
  return name.length > 28 ? `${name.slice(0, 27)}…` : name;
}

export function Axes({ frame, names: [first = "", second = ""] }: { frame: Frame; names: string[] }) {
  const { x, y, width, height } = frame;
  const em = rem.value;
  const across = ticks(x, Math.max(2, width / (6.5 * em))).filter(
    ({ at }) => at > 1.5 * em && at < width - 1.5 * em,
  );
  const up = ticks(y, Math.max(2, height / (6.5 * em))).filter(
    ({ at }) => at > 2.2 * em && at < height - 1.8 * em,
  );
  return (
    <g class="axes">
      {across.map(({ value, at, text }) => (
        <g key={value}>
          <line class={value === 0 ? "origin" : ""} x1={at} x2={at} y2={height} />
          <text x={at} y={height - 0.4 * em} text-anchor="middle">
            {text}
          </text>
        </g>
      ))}
      {up.map(({ value, at, text }) => (
        <g key={value}>
          <line class={value === 0 ? "origin" : ""} y1={at} y2={at} x2={width} />
          <text x={0.4 * em} y={at + 0.35 * em}>
            {text}
          </text>
        </g>
      ))}
      <text class="name" x={width - 0.5 * em} y={height - 1.7 * em} text-anchor="end">
        <AxisName name={first} />
      </text>
      <text class="name" x={0.5 * em} y={1.3 * em}>
        <AxisName name={second} />
      </text>
    </g>
  );
}
