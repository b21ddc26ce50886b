import type { Heatmaps } from "curvature-lab";
import { t } from "../../locales";
import type { Term } from "../../state/comparison";
import { pixelOf, usePointer } from "../../ui/pointer";
import { T } from "../../ui/text";
import { zoomOf } from "../parts/wheel";
import { Cells } from "./cells";
import { cropOf, magnify, moveCrop } from "./crop";
import { Labels, LayerNames } from "./labels";
import { Chosen, picking } from "./picking";

interface Props {
  heatmaps: Heatmaps;
  values: Float64Array;
  term: Term;
  side: number;
  peak: number;
  /** Whether a network's layers are named under their columns. */
  named?: boolean;
}

/** Lines between neurons, and a heavier one between the layers. */
function Blocks({ heatmaps: { crop, units, layers }, side }: Pick<Props, "heatmaps" | "side">) {
  const cell = side / crop.span;
  const lines = (starts: number[]) => {
    const inside = (first: number) =>
      starts.map((i) => (i - first) * cell).filter((at) => at > 0 && at < side);
    return [
      ...inside(crop.row).map((y) => `M0 ${y}H${side}`),
      ...inside(crop.column).map((x) => `M${x} 0V${side}`),
    ].join("");
  };
  const roomy = units.filter((start, i) => ((units[i + 1] ?? Infinity) - start) * cell >= 14);
  return (
    <>
      <path class="units" d={lines(roomy)} />
      <path class="layers" d={lines(layers.map(({ start }) => start))} />
    </>
  );
}

export function Heatmap({ heatmaps, values, term: { title, shown }, side, peak, named }: Props) {
  const size = { width: side, height: side };
  const subject = shown && { matrix: shown };
  const { tap, onKeyDown } = (subject && picking(heatmaps, values, subject, size)) ?? {};
  const pointer = usePointer({
    press(from) {
      const { row, column, span } = cropOf(heatmaps);
      const cells = (pixels: number) => (pixels * span) / side;
      return {
        tap,
        drag: ([x, y]) =>
          moveCrop(heatmaps.size, {
            span,
            row: row - cells(y - from[1]),
            column: column - cells(x - from[0]),
          }),
      };
    },
    pinch: ([x, y], _, factor) => magnify(heatmaps, factor, [x / side, y / side]),
  });
  const wheel = (event: WheelEvent) => {
    const [factor, [x, y]] = [heatmaps.size > 12 && zoomOf(event), pixelOf(event)];
    if (factor) magnify(heatmaps, factor, [x / side, y / side]);
  };
  const cropped = heatmaps.crop.span < heatmaps.size;
  const svg = {
    role: "application",
    tabindex: 0,
    onKeyDown,
    class: cropped ? "cropped" : "",
    onWheel: wheel,
    ...pointer,
  } as const;
  return (
    <div class="heatmap" style={{ width: `${side}px` }}>
      <h2>
        <T k={title} />
      </h2>
      <Cells
        values={values}
        columns={heatmaps.cells}
        peak={peak}
        width={side}
        height={side}
        name={t(title)}
        svg={svg}
      >
        <Blocks heatmaps={heatmaps} side={side} />
        {subject && <Chosen heatmaps={heatmaps} subject={subject} {...size} />}
      </Cells>
      <Labels labels={heatmaps.columnLabels} length={side} side="column" />
      {named && <LayerNames heatmaps={heatmaps} side={side} />}
    </div>
  );
}
