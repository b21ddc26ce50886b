// A bar for each weight. Clicking one selects its weight.

import { t } from "../../locales";
import { selectWeight } from "../../state/selection";
import { Chart } from "../charts/chart";

/** As a share of the distance from one bar to the next. */
const HALF_WIDTH = 0.4;

/** A logarithmic axis has no zero, so its bars stand on a value a little below the smallest. */
function logarithmicFloor(values: Float64Array) {
  const nonZero = values.filter(Boolean);
  return Math.min(...nonZero, 1) / 3;
}

interface Props {
  name: "alpha" | "gamma";
  values: Float64Array;
  chosen: number;
}

export function WeightBars({ name, values, chosen }: Props) {
  const label = t(`alpha.${name}`);
  const isLogarithmic = name === "alpha";
  const floor = isLogarithmic ? logarithmicFloor(values) : 0;
  const lastPlace = values.length - 1;
  const pickNearest = (at: number) => selectWeight(Math.max(0, Math.min(lastPlace, Math.round(at))));
  return (
    <Chart
      label={label}
      x={{ name: "", values: [-0.5, lastPlace + 0.5], bare: true }}
      y={{ name: label, values: [floor, 1, ...values], log: isLogarithmic }}
      pick={pickNearest}
    >
      {(scales) => {
        const outline = (place: number) => {
          const left = scales.x(place - HALF_WIDTH);
          const right = scales.x(place + HALF_WIDTH);
          const bottom = scales.y(floor);
          // The extra pixel keeps a bar of no height visible.
          const top = scales.y(Math.max(floor, values[place] ?? 0)) - 1;
          return `M${left} ${bottom}V${top}H${right}V${bottom}z`;
        };
        const outlines = Array.from(values.keys(), outline);
        return (
          <>
            <path class="bar" d={outlines.join("")} />
            <path class="bar chosen" d={outline(chosen)} />
          </>
        );
      }}
    </Chart>
  );
}
