import { summary } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { selectedPoint } from "../../state/selection";
import { T } from "../../ui/text";
import { ClassMark } from "../parts/symbols";

/** What can be done to the selected point. */
export function PointBar({ index, low }: { index: number; low: boolean }) {
  const { classes, points, nature } = summary.value;
  // Deselected, the heatmaps show what the new label does to the whole sum.
  const relabel = (kind: number) => {
    selectedPoint.value = undefined;
    act({ type: "setClass", index, class: kind });
  };
  return (
    <div class={`point-bar ${low ? "low" : ""}`}>
      <T k="plot.point" number={index + 1} />
      {!nature.isCurve &&
        classes.map((name, kind) => (
          <button
            key={kind}
            type="button"
            class="square"
            aria-label={t("plot.relabel", { name })}
            aria-pressed={points[3 * index + 2] === kind}
            onClick={() => relabel(kind)}
          >
            <ClassMark index={kind} />
          </button>
        ))}
      <button type="button" onClick={() => act({ type: "removePoint", index })}>
        <T k="plot.delete" />
      </button>
    </div>
  );
}
