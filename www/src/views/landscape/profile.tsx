// The picture of ln p for a single weight: a curve, and the parabola that Newton's step climbs.

import type { Profile } from "curvature-lab";
import { t } from "../../locales";
import type { Pixel } from "../../ui/pointer";
import { Axes } from "../plot/axes";
import { pathOf } from "../plot/frame";
import { frameOfGrid, type Grab, Journey, useHandle } from "./terrain";

export function ProfileView({ profile, side, grab }: { profile: Profile; side: number; grab: Grab }) {
  const { label, grid, truth, parabola, here, arrows, path } = profile;
  const frame = frameOfGrid(grid, { width: side, height: side });
  const from: Pixel = [frame.x(here[0]), frame.y(here[1])];
  const handle = useHandle(frame, from, grab);
  return (
    <div class="terrain profile" style={{ width: `${side}px`, height: `${side}px` }}>
      <svg aria-label={t("landscape.profile")} {...handle}>
        <Axes frame={frame} names={[label, t("race.score")]} />
        <path class="boundary" d={pathOf([truth], frame)} />
        <path class="series model by-newton" d={pathOf([parabola], frame)} />
        <Journey path={path} arrows={arrows} frame={frame} from={from} />
      </svg>
    </div>
  );
}
