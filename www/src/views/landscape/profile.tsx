// The picture of ln p for a single weight: a curve, and the parabola that Newton's step climbs.

import type { Profile } from "curvature-lab";
import { t } from "../../locales";
import type { Pixel } from "../../ui/pointer";
import { rem } from "../../ui/size";
import { Axes } from "../plot/axes";
import { pathOf } from "../plot/frame";
import { frameOfGrid, type Grab, Journey, useHandle } from "./terrain";

/** In rem: the curves end above the weight's name and its ticks. */
const FOOT = 2.4;

/** The samples of a line that pass a test. */
function part(line: Float64Array, keep: (weight: number, height: number) => boolean) {
  return line.filter((_, i) => keep(line[i - (i % 2)] as number, line[i - (i % 2) + 1] as number));
}

/** The stretch of the curve that a step passes over. A chord to a far end would stand upright, like an axis. */
function stretch({ truth, here, grid }: Profile, end: [number, number]) {
  const [low, high] = here[0] < end[0] ? [here, end] : [end, here];
  const between = part(truth, (weight) => weight > low[0] && weight < high[0]);
  const inView = (spot: [number, number]) => (spot[0] >= grid.left && spot[0] <= grid.right ? spot : []);
  return Float64Array.of(...inView(low), ...between, ...inView(high));
}

export function ProfileView({ profile, side, grab }: { profile: Profile; side: number; grab: Grab }) {
  const { label, grid, truth, parabola, here, arrows, path } = profile;
  const frame = { ...frameOfGrid(grid, { width: side, height: side - FOOT * rem.value }), height: side };
  const from: Pixel = [frame.x(here[0]), frame.y(here[1])];
  const handle = useHandle(frame, from, grab);
  return (
    <div class="terrain profile" style={{ width: `${side}px`, height: `${side}px` }}>
      <svg aria-label={t("landscape.profile")} {...handle}>
        <Axes frame={frame} names={[label, t("race.score")]} />
        {arrows.map(
          ({ method, unguarded }) =>
            unguarded && (
              <path
                key={method}
                class={`series former by-${method}`}
                d={pathOf([stretch(profile, unguarded)], frame)}
              />
            ),
        )}
        <path class="boundary" d={pathOf([truth], frame)} />
        <path
          class="series model by-newton"
          d={pathOf([part(parabola, (_, height) => height >= grid.bottom)], frame)}
        />
        <Journey path={path} arrows={arrows} frame={frame} from={from} />
      </svg>
    </div>
  );
}
