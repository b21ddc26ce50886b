import { useLayoutEffect, useMemo } from "preact/hooks";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { axisNames } from "../../state/axes";
import { camera, showAll } from "../../state/camera";
import { selectedPoint } from "../../state/selection";
import { IconButton } from "../../ui/icon";
import { pixelOf, usePointer } from "../../ui/pointer";
import { useSize } from "../../ui/size";
import { Enlarge } from "../controls/enlarge";
import { zoomOf } from "../parts/wheel";
import { Axes } from "./axes";
import { BandAreas, BandKey } from "./band";
import { ClassKey } from "./class-key";
import { columnsOf, frameOf, gridOf, panAndZoom, pathOf } from "./frame";
import { plotGrid } from "./grid";
import { Halos, Rings, withRedrawnLabels } from "./halos";
import { useKeyboard } from "./keyboard";
import { Marks, markRadius, pixelOfPoint } from "./marks";
import { ChangeLayer, Ghosts } from "./overlays";
import { PointBar } from "./point-bar";
import { SurfaceLayer } from "./surface";
import { press, tool } from "./tools";

const SAMPLES = 200 * 200;

export function Plot() {
  const [ref, size] = useSize();
  const frame = useMemo(() => frameOf(camera.value, size), [camera.value, size]);
  const { points, heldOut, axes, classes, nature } = summary.value;
  const { isCurve } = nature;
  const hasRoom = size.width > 0 && size.height > 0;
  const grid = isCurve ? columnsOf(frame, 2) : gridOf(frame, SAMPLES);
  const surface = useAnswer(hasRoom && { type: "surface", grid }).value;
  const { value: band, stale } = useAnswer(hasRoom && isCurve && { type: "band", grid: columnsOf(frame, 4) });
  useLayoutEffect(() => {
    if (hasRoom) plotGrid.value = isCurve ? columnsOf(frame, 3) : gridOf(frame, SAMPLES / 4);
  }, [frame, isCurve]);
  const pointer = usePointer({
    press: (at, event) => press(frame, at, event.pointerType === "touch"),
    pinch: (centre, shift, factor) => panAndZoom(size, centre, shift, factor),
  });
  const { crosshair, handlers } = useKeyboard(frame);
  const wheel = (event: WheelEvent) => {
    const factor = zoomOf(event);
    if (factor) panAndZoom(size, pixelOf(event), [0, 0], factor);
  };
  const zoom = (factor: number) => () => panAndZoom(size, [size.width / 2, size.height / 2], [0, 0], factor);
  const marks = { points, frame, radius: markRadius(points.length / 3) };
  const selected = selectedPoint.value;
  const ring =
    selected !== undefined && 3 * selected < points.length && pixelOfPoint(points, selected, frame);
  return (
    <div class="plot" ref={ref}>
      <div class="figure">
        {surface && <SurfaceLayer surface={surface} frame={frame} />}
        <ChangeLayer frame={frame} />
        <svg
          role="application"
          aria-label={t("plot.label")}
          class={`tool-${tool.value}`}
          {...size}
          {...pointer}
          {...handlers}
          onWheel={wheel}
        >
          <Axes frame={frame} names={axisNames({ axes, nature })} />
          {band && (
            <g data-stale={stale}>
              <BandAreas band={band} frame={frame} />
            </g>
          )}
          {surface && <path class="boundary" d={pathOf(surface.boundary, frame)} />}
          <Ghosts frame={frame} />
          {!isCurve && <ClassKey classes={classes} frame={frame} points={[points, heldOut]} />}
          {band && <BandKey frame={frame} points={[points, heldOut]} lines={surface?.boundary} />}
          <Marks
            hollow
            plain={isCurve}
            points={heldOut}
            frame={frame}
            radius={0.85 * markRadius((points.length + heldOut.length) / 3)}
          />
          <Halos {...marks} />
          <Marks {...marks} plain={isCurve} points={withRedrawnLabels(points, classes.length)} />
          <Rings {...marks} />
          {crosshair}
        </svg>
      </div>
      <div class="plot-buttons">
        <IconButton icon="plus" label="plot.zoomIn" onClick={zoom(1.4)} />
        <IconButton icon="minus" label="plot.zoomOut" onClick={zoom(1 / 1.4)} />
        <IconButton icon="fit" label="plot.fit" onClick={() => showAll(summary.value)} />
        <Enlarge panel="plot" />
      </div>
      {ring && <PointBar index={selected} low={ring[1] < size.height / 2} />}
    </div>
  );
}
