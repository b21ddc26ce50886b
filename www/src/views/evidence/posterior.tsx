import type { Surface } from "curvature-lab";
import type { ComponentChildren } from "preact";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, t } from "../../locales";
import { camera } from "../../state/camera";
import { stacked } from "../../state/layout";
import { spotlight } from "../../state/selection";
import { useLend } from "../../ui/lend";
import { rem, useSize } from "../../ui/size";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { frameOfGrid, HeightLayer } from "../landscape/terrain";
import { viewport } from "../matrices/crop";
import { Axes } from "../plot/axes";
import { BandAreas } from "../plot/band";
import { columnsOf, type Frame, frameOf, gridOf, pathOf } from "../plot/frame";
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

function BandTile({ frame }: { frame: Frame }) {
  const { points } = summary.value;
  const grid = columnsOf(frame, 2);
  const [surface, band] = [
    useAnswer({ type: "surface", grid }).value,
    useAnswer({ type: "band", grid }).value,
  ];
  return (
    <Tile title="posterior.band" side={frame.width}>
      <svg role="img" aria-label={t("posterior.band")} width={frame.width} height={frame.height}>
        {band && <BandAreas band={band} frame={frame} />}
        <path class="series model" d={pathOf(surface?.boundary ?? [], frame)} />
        <Marks plain points={points} frame={frame} radius={0.5 * markRadius(points.length / 3)} />
      </svg>
    </Tile>
  );
}

function ClassTiles({ frame }: { frame: Frame }) {
  const { activeWeights, nature } = summary.value;
  const grid = gridOf(frame, activeWeights > 300 ? 32 ** 2 : 64 ** 2);
  const [plain, moderated] = [
    useAnswer({ type: "surface", grid }).value,
    useAnswer({ type: "moderated", grid }).value,
  ];
  return (
    <>
      <SurfaceTile
        title={nature.ignoresShift ? "posterior.plainSoftmax" : "posterior.plain"}
        surface={plain}
        frame={frame}
      />
      <SurfaceTile
        title={nature.ignoresShift ? "posterior.moderatedSoftmax" : "posterior.moderated"}
        surface={moderated}
        frame={frame}
      />
    </>
  );
}

/** The last two weights are shown. */
function Approximation({ side }: { side: number }) {
  const last = summary.value.activeWeights - 1;
  const found = useAnswer({ type: "approximation", weights: [last - 1, last] }).value;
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
  const { activeWeights, nature, likelihood, sparse } = summary.value;
  const isSmall = !sparse && (activeWeights === 2 || activeWeights === 3);
  const count = room.width < 34 * em ? 2 : (nature.isCurve ? 2 : 3) + Number(isSmall);
  const side = Math.floor(
    Math.max(
      em,
      Math.min(
        (room.width - 0.5 * em * count) / count,
        stacked.value || room.width < 34 * em ? Infinity : room.height - 4.8 * em,
      ),
    ),
  );
  // Zoomed out, because the posterior matters most far from the data.
  const { centre, radius } = camera.value;
  const frame = frameOf(
    { centre, radius: [1.8 * radius[0], 1.8 * radius[1]] },
    { width: side, height: side },
  );
  const asked = useAnswer({ type: "precisions" });
  const covariance = useAnswer(
    room.width > 0 && { type: "covariance", viewport: viewport(room.width) },
  ).value;
  const samples = useAnswer({ type: "samples", grid: plotGrid.value }).value;
  useLend(spotlight, { ghosts: samples?.map((boundary) => ({ line: "faint", boundary })) }, {}, [samples]);
  return (
    <>
      <div class="tiles" ref={ref} data-stale={asked.stale}>
        {asked.value && (
          <>
            <LoneHeatmap heatmaps={covariance} title="posterior.covariance" side={side} />
            {nature.isCurve ? <BandTile frame={frame} /> : <ClassTiles frame={frame} />}
            {isSmall && <Approximation side={side} />}
          </>
        )}
        <NoPosterior asked={asked} />
      </div>
      {asked.value && (
        <>
          <p class="hint">
            <T k={`posterior.story.${likelihood}`} />
          </p>
          <div data-stale={asked.stale}>
            <EvidenceLine precisions={asked.value} />
          </div>
        </>
      )}
    </>
  );
}
