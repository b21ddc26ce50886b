import { summary } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { ClassMark } from "../../ui/symbols";
import { T } from "../../ui/text";

/** What can be done to the selected point. */
export function PointBar({ index, low }: { index: number; low: boolean }) {
  const { classes, points } = summary.value;
  return (
    <div class={`point-bar ${low ? "low" : ""}`}>
      <T k="plot.point" number={index + 1} />
      {classes.map((name, kind) => (
        <button
          key={kind}
          type="button"
          class="square"
          aria-label={t("plot.relabel", { name })}
          aria-pressed={points[3 * index + 2] === kind}
          onClick={() => act({ type: "setClass", index, class: kind })}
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
