// ln p along each method's run.

import type { Runner } from "curvature-lab";
import { t } from "../../locales";
import { Chart, linePath } from "../charts/chart";

interface Props {
  runners: Runner[];
  /** The same race without the stretch, as pale bands. */
  unstretched: Runner[];
  by: "steps" | "time";
}

export function Course({ runners, unstretched, by }: Props) {
  const all = [...unstretched.toReversed(), ...runners.toReversed()];
  const log = all.some((runner) => runner.logPosteriors.length > 250);
  const along = ({ logPosteriors, milliseconds }: Runner) => {
    const each = by === "time" ? milliseconds / Math.max(1, logPosteriors.length - 1) : 1;
    return Array.from(logPosteriors, (_, step) => step * each);
  };
  // A run that blows up would flatten the rest, so it is drawn only as far as the foot of their chart.
  const sound = all.filter(({ outcome }) => outcome !== "diverged" && outcome !== "overflow");
  const values = (sound.length > 0 ? sound : all).flatMap((runner) => [...runner.logPosteriors]);
  const foot = values.reduce((least, value) => Math.min(least, value), Infinity);
  const drawn = ({ logPosteriors }: Runner) =>
    Array.from(logPosteriors, (value, step) => {
      const hasLeft = value < foot && (logPosteriors[step - 1] ?? foot) < foot;
      // A logarithmic axis has no place for the start.
      return hasLeft || (log && step === 0) ? undefined : Math.max(value, foot);
    });
  // On a linear axis, one wild step would flatten every other curve.
  const [start = 0] = values;
  const deep = values.some((value) => value < Math.min(0, start - 2 * Math.abs(start)) - 10);
  const x = { name: t(`race.${by}`), values: all.flatMap(along), whole: by === "steps", log };
  return (
    <Chart
      label={t(`race.by.${by}`)}
      x={x}
      y={{ name: t(deep ? "race.scoreLog" : "race.score"), values, deep }}
    >
      {(scales) =>
        all.map((runner, place) => (
          <path
            key={place}
            class={`series by-${runner.method} ${place < unstretched.length ? "former" : ""}`}
            d={linePath(scales, along(runner), drawn(runner))}
          />
        ))
      }
    </Chart>
  );
}
