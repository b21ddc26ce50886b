// Heatmaps side by side on one scale, as the terms of an equation.

import type { Heatmaps } from "curvature-lab";
import { type ComponentChildren, Fragment } from "preact";
import { t } from "../../locales";
import type { Term } from "../../state/comparison";
import { stacked } from "../../state/layout";
import { lockedPeak } from "../../state/scale";
import { IconButton } from "../../ui/icon";
import { useTap } from "../../ui/pointer";
import { rem, type Size } from "../../ui/size";
import { T } from "../../ui/text";
import { Cells } from "./cells";
import { LEAST_SPAN, magnify } from "./crop";
import { Heatmap } from "./heatmap";
import { LAYER_NAMES_HEIGHT, Labels, labelWidth } from "./labels";
import { Legend } from "./legend";
import { Chosen, picking } from "./picking";

/** In rem. */
const [OPERATOR, VECTOR, TRIMMINGS] = [1.2, 2.7, 4.7];

/** Whether the gradient is that of ln p, or the term of one point. */
type Slope = "gradient" | "ownGradient";

function Vector({ name, heatmaps, side }: { name: Slope | "weights"; heatmaps: Heatmaps; side: number }) {
  const values = name === "weights" ? heatmaps.weights : heatmaps.gradient;
  // At least 1, so that a vanishing gradient fades.
  const peak = Math.max(1, ...values.map(Math.abs));
  const size = { width: Math.max(VECTOR * rem.value, side / 5), height: side };
  const subject = name === "weights" ? { weight: true } : {};
  const { tap, onKeyDown } = picking(heatmaps, values, subject, size);
  const svg = {
    role: "application",
    tabindex: 0,
    onKeyDown,
    ...useTap(tap),
  } as const;
  return (
    <div class="heatmap vector">
      <h2>
        <T k={`matrix.${name}`} />
      </h2>
      <Cells name={t(`matrix.${name}Name`)} values={values} columns={1} peak={2 * peak} svg={svg} {...size}>
        <Chosen heatmaps={heatmaps} subject={subject} {...size} />
      </Cells>
    </div>
  );
}

interface Props {
  heatmaps: Heatmaps;
  terms: Term[];
  room: Size;
  /** With this, the gradient and the weights stand beside the matrices. */
  slope?: Slope;
  children?: ComponentChildren;
}

export function MatrixRow({ heatmaps, terms, room, slope, children }: Props) {
  const { size, crop, cells, rowLabels } = heatmaps;
  const em = rem.value;
  const peak = lockedPeak.value ?? heatmaps.peak;
  const perRow = room.width < (stacked.value ? 40 : 34) * em ? 2 : terms.length;
  const free = room.width - labelWidth(rowLabels) - (0.3 + OPERATOR * (perRow - 1)) * em;
  const beside = slope && perRow === terms.length;
  const widest = beside
    ? Math.min((free - 2 * (VECTOR + 0.4) * em) / perRow, (free - em) / (perRow + 0.4))
    : free / perRow;
  const named = heatmaps.layers.length > 1;
  const tallest = room.height - (TRIMMINGS + (named ? LAYER_NAMES_HEIGHT : 0)) * em;
  // Stacked panels are as tall as what they hold, so there the height is no limit.
  const canGrow = stacked.value || perRow < terms.length;
  const side = Math.floor(Math.max(4 * em, canGrow ? widest : Math.min(widest, tallest)));
  const drawn = terms.map((term, i) => (
    <Fragment key={i}>
      {(i % perRow > 0 || term.operator) && (
        <span class="operator" style={{ height: `${side}px` }}>
          {term.operator}
        </span>
      )}
      <Heatmap
        heatmaps={heatmaps}
        values={heatmaps.matrices[i] ?? new Float64Array()}
        term={term}
        side={side}
        peak={peak}
        named={named}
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
          {slope && i === rows.length - 1 && (
            <>
              <Vector name={slope} heatmaps={heatmaps} side={side} />
              <Vector name="weights" heatmaps={heatmaps} side={side} />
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
        {children}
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
