import { scaleLinear } from "d3-scale";
import { useRef } from "preact/hooks";
import { newId, summary } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { rem, useSize } from "../../ui/size";

/** `ln p` after each step, under a transparent slider that scrubs through them. */
export function Timeline() {
  const [ref, size] = useSize();
  const gesture = useRef(newId());
  const { logPosteriors, frames, cursor } = summary.value;
  const values = logPosteriors.length > 0 ? [...logPosteriors] : [0];
  const margin = rem.value / 2;
  const span = Math.min(size.width - 2 * margin, (values.length - 1) * 2.5 * rem.value);
  const x = scaleLinear([0, Math.max(1, values.length - 1)], [margin, margin + span]);
  const y = scaleLinear([Math.min(...values), Math.max(...values)], [size.height - margin, margin]);
  const spots = values.map((value, i) => `${x(i).toFixed(1)} ${y(value).toFixed(1)}`);
  return (
    <div class="timeline" ref={ref}>
      <svg {...size} aria-hidden="true">
        <path
          class="ahead"
          d={`M${spots.slice(cursor).join("L")}${values.length > 1 ? "" : `H${size.width}`}`}
        />
        <path class="behind" d={`M${spots.slice(0, cursor + 1).join("L")}`} />
        {values.length < 30 && <path class="dots" d={spots.map((spot) => `M${spot}h0`).join("")} />}
        <circle cx={x(cursor)} cy={y(values[cursor] ?? 0)} r={0.8 * margin} />
      </svg>
      <input
        type="range"
        style={{ width: `${span + 2 * margin}px` }}
        aria-label={t("transport.timeline")}
        aria-valuetext={t("transport.at", { number: frames[cursor] ?? 0 })}
        disabled={values.length === 1}
        max={values.length - 1}
        value={cursor}
        onPointerDown={() => (gesture.current = newId())}
        onInput={(event) => act({ type: "seek", frame: event.currentTarget.valueAsNumber }, gesture.current)}
      />
    </div>
  );
}
