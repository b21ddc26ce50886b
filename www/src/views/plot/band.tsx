// The posterior around a curve: where the curve may be, and where a new point may be.

import type { Band } from "curvature-lab";
import { t } from "../../locales";
import { rem } from "../../ui/size";
import { type Frame, pathOf } from "./frame";

/** Out along the lower edge, and back along the upper. */
function area([lower, upper]: Band["curve"], frame: Frame) {
  const back = upper.map((_, i) => upper[upper.length - 2 - i + 2 * (i % 2)] as number);
  return `${pathOf([lower], frame)}${pathOf([back], frame).replace("M", "L")}z`;
}

export function BandAreas({ band, frame }: { band: Band; frame: Frame }) {
  return (
    <>
      <path class="band points" d={area(band.points, frame)} />
      <path class="band curve" d={area(band.curve, frame)} />
    </>
  );
}

/** It stands inside the plot, where an exported figure keeps it. */
export function BandKey({ width }: { width: number }) {
  const em = rem.value;
  return (
    <g class="class-key" transform={`translate(${width - em} ${3.2 * em})`}>
      {(["curve", "points"] as const).map((part, i) => (
        <g key={part} transform={`translate(0 ${1.15 * em * i})`}>
          <rect class={`band ${part}`} x={-0.4 * em} y={-0.4 * em} width={0.8 * em} height={0.8 * em} />
          <text x={-0.7 * em} y={0.35 * em} text-anchor="end">
            {t(`band.${part}`)}
          </text>
        </g>
      ))}
    </g>
  );
}
