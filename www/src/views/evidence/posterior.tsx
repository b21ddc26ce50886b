import type { Surface } from "curvature-lab";
import type { ComponentChildren } from "preact";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, t } from "../../locales";
import { camera } from "../../state/camera";
import { spotlight } from "../../state/selection";
import { useLend } from "../../ui/lend";
import { rem, useSize } from "../../ui/size";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { frameOfGrid, HeightLayer } from "../landscape/terrain";
import { viewport } from "../matrices/crop";
import { Axes } from "../plot/axes";
import { type Frame, frameOf, gridOf, pathOf } from "../plot/frame";
import { plotGrid } from "../plot/grid";
import { Marks, markRadius } from "../plot/marks";
import { SurfaceLayer } from "../plot/surface";
import { EvidenceLine, LoneHeatmap, NoPosterior } from "./parts";

function Tile({ title, side, children }: { title: Key; side: number; children: ComponentChildren }) {
  return (
    <div class="heatmap figure">
      <h2>
        <T k={title} />
      </h2>
      <div class="tile" style={{ width: `${side}px`, height: `${side}px` }}>
        {children}
      </div>
    </div>
  );
}

function SurfaceTile({ title, surface, frame }: { title: Key; surface?: Surface; frame: Frame }) {
  const { points } = summary.value;
  return (
    <Tile title={title} side={frame.width}>
      {surface && <SurfaceLayer surface={surface} frame={frame} />}
      <svg role="img" aria-label={t(title)} width={frame.width} height={frame.height}>
        <path class="series faint" d={pathOf(surface?.boundary ?? [], frame)} />
        <Marks points={points} frame={frame} radius={0.5 * markRadius(points.length / 3)} />
      </svg>
    </Tile>
  );
}

function Approximation({ side }: { side: number }) {
  const found = useAnswer({ type: "approximation", weights: [1, 2] }).value;
  const size = { width: side, height: side };
  const frame = found && frameOfGrid(found.grid, size);
  return (
    <div>
      <Tile title="posterior.truth" side={side}>
        {found && <HeightLayer heights={found.heights} grid={found.grid} size={size} />}
        {found && frame && (
          <svg role="img" aria-label={t("posterior.truth")} {...size}>
            <Axes frame={frame} names={found.labels} />
            <path class="series model" d={pathOf(found.truth, frame)} />
            <path class="series model by-newton" d={pathOf(found.gaussian, frame)} />
          </svg>
        )}
      </Tile>
      {(["natural-gradient", "newton"] as const).map((line, i) => (
        <div key={line} class="row">
          <Swatch line={`by-${line}`} />
          <T k={i ? "posterior.gaussian" : "posterior.exact"} />
        </div>
      ))}
    </div>
  );
}

export function Posterior() {
  const [ref, room] = useSize();
  const em = rem.value;
  const { model, activeWeights } = summary.value;
  const three = model.kind === "linear" && activeWeights === 3;
  const count = room.width < 34 * em ? 2 : three ? 4 : 3;
  const side = Math.floor(
    Math.max(
      em,
      Math.min((room.width - 0.5 * em * count) / count, count === 2 ? Infinity : room.height - 4.8 * em),
    ),
  );
  // Zoomed out, because the two surfaces differ most far from the data.
  const { centre, radius } = camera.value;
  const frame = frameOf(
    { centre, radius: [1.8 * radius[0], 1.8 * radius[1]] },
    { width: side, height: side },
  );
  const grid = gridOf(frame, activeWeights > 300 ? 32 ** 2 : 64 ** 2);
  const asked = useAnswer({ type: "precisions" });
  const covariance = useAnswer(
    room.width > 0 && { type: "covariance", viewport: viewport(room.width) },
  ).value;
  const [plain, moderated] = [
    useAnswer({ type: "surface", grid }).value,
    useAnswer({ type: "moderated", grid }).value,
  ];
  const samples = useAnswer({ type: "samples", grid: plotGrid.value }).value;
  useLend(spotlight, { ghosts: samples?.map((boundary) => ({ line: "faint", boundary })) }, {}, [samples]);
  return (
    <>
      <div class="tiles" ref={ref} data-stale={asked.stale}>
        {asked.value && (
          <>
            <LoneHeatmap heatmaps={covariance} title="posterior.covariance" side={side} />
            <SurfaceTile title="posterior.plain" surface={plain} frame={frame} />
            <SurfaceTile title="posterior.moderated" surface={moderated} frame={frame} />
            {three && <Approximation side={side} />}
          </>
        )}
        <NoPosterior asked={asked} />
      </div>
      {asked.value && (
        <>
          <p class="hint">
            <T k="posterior.story" />
          </p>
          <div data-stale={asked.stale}>
            <EvidenceLine precisions={asked.value} />
          </div>
        </>
      )}
    </>
  );
}
