// Heatmaps side by side on one scale, as the terms of an equation.

import type { Heatmaps } from "curvature-lab";
import { Fragment } from "preact";
import { type Key, t } from "../../locales";
import { lockedPeak } from "../../state/scale";
import { IconButton } from "../../ui/icon";
import { rem, type Size } from "../../ui/size";
import { T } from "../../ui/text";
import { Cells } from "./cells";
import { LEAST_SPAN, magnify } from "./crop";
import { Heatmap } from "./heatmap";
import { Labels, labelWidth } from "./labels";
import { Legend } from "./legend";

export interface Term {
  title: Key;
  /** The sign that joins it to the one before. */
  operator?: string;
}

/** In rem. */
const [OPERATOR, VECTOR, TRIMMINGS] = [1.2, 2.7, 4.7];

function Vector({
  name,
  values,
  side,
}: {
  name: "gradient" | "weights";
  values: Float64Array;
  side: number;
}) {
  // At least 1, so that a vanishing gradient fades.
  const peak = Math.max(1, ...values.map(Math.abs));
  const width = Math.max(VECTOR * rem.value, side / 5);
  return (
    <div class="heatmap vector">
      <h2>
        <T k={`matrix.${name}`} />
      </h2>
      <Cells
        values={values}
        columns={1}
        peak={2 * peak}
        width={width}
        height={side}
        name={t(`matrix.${name}Name`)}
      />
    </div>
  );
}

interface Props {
  heatmaps: Heatmaps;
  terms: Term[];
  room: Size;
  vectors?: boolean;
}

export function MatrixRow({ heatmaps, terms, room, vectors }: Props) {
  const { size, crop, cells, rowLabels } = heatmaps;
  const em = rem.value;
  const peak = lockedPeak.value ?? heatmaps.peak;
  const perRow = room.width < 34 * em ? 2 : terms.length;
  const free = room.width - labelWidth(rowLabels) - (0.3 + OPERATOR * (perRow - 1)) * em;
  const beside = vectors && perRow === terms.length;
  const widest = beside
    ? Math.min((free - 2 * (VECTOR + 0.4) * em) / perRow, (free - em) / (perRow + 0.4))
    : free / perRow;
  const side = Math.floor(
    Math.max(4 * em, Math.min(widest, perRow < terms.length ? Infinity : room.height - TRIMMINGS * em)),
  );
  const drawn = terms.map(({ title, operator }, i) => (
    <Fragment key={title}>
      {i % perRow > 0 && (
        <span class="operator" style={{ height: `${side}px` }}>
          {operator}
        </span>
      )}
      <Heatmap
        heatmaps={heatmaps}
        values={heatmaps.matrices[i] ?? new Float64Array()}
        title={title}
        side={side}
        peak={peak}
      />
    </Fragment>
  ));
  const rows = [drawn.slice(0, perRow), drawn.slice(perRow)].filter((row) => row.length > 0);
  return (
    <div class="figure matrix-row">
      {rows.map((row, i) => (
        <div class="terms" key={i}>
          <Labels labels={rowLabels} length={side} side="row" />
          {row}
          {vectors && i === rows.length - 1 && (
            <>
              <Vector name="gradient" values={heatmaps.gradient} side={side} />
              <Vector name="weights" values={heatmaps.weights} side={side} />
            </>
          )}
        </div>
      ))}
      <div class="under-matrices">
        <Legend peak={peak} />
        <span class="hint spacer">
          {(cells < crop.span || crop.span < size) && (
            <T k={cells < crop.span ? "matrix.pooled" : "matrix.cropped"} span={crop.span} size={size} />
          )}
        </span>
        {size > LEAST_SPAN && (
          <>
            <IconButton
              icon="plus"
              label="matrix.zoomIn"
              disabled={crop.span <= LEAST_SPAN}
              onClick={() => magnify(heatmaps, 2)}
            />
            <IconButton
              icon="minus"
              label="matrix.zoomOut"
              disabled={crop.span >= size}
              onClick={() => magnify(heatmaps, 0.5)}
            />
          </>
        )}
      </div>
    </div>
  );
}
