// The posterior around a curve: where the curve may be, and where a new point may be.

import type { Band } from "curvature-lab";
import { t } from "../../locales";
import { rem } from "../../ui/size";
import { type Frame, pathOf } from "./frame";
import { PlotKey, type Surroundings } from "./plot-key";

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

export function BandKey(surroundings: Surroundings) {
  const side = 0.8 * rem.value;
  return (
    <PlotKey
      {...surroundings}
      entries={(["curve", "points"] as const).map((part) => [
        t(`band.${part}`),
        <rect key={part} class={`band ${part}`} x={-side / 2} y={-side / 2} width={side} height={side} />,
      ])}
    />
  );
}
