// The terms as a waterfall: each bar starts where the last ended, and the last ends on the entry.

import type { Bar, Inspection } from "curvature-lab";
import { scaleLinear } from "d3-scale";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { selectedPoint } from "../../state/selection";
import { useTap } from "../../ui/pointer";
import { rem, useSize } from "../../ui/size";

function name({ point, count }: Bar) {
  if (point !== undefined) return String(point + 1);
  return count === 0 ? t("bars.prior") : t("bars.others", { count });
}

export function Bars({ inspection: { bars, value } }: { inspection: Inspection }) {
  const [ref, size] = useSize();
  const em = rem.value;
  const room = size.width - 5 * em;
  const named = bars.filter((bar) => bar.point === undefined).length + 1;
  const wide = Math.min(4.2 * em, room / (named + 3));
  const narrow = Math.min(2.2 * em, (room - named * wide) / Math.max(1, bars.length + 1 - named));
  let left = 0;
  const slots = [...bars, { from: 0, to: value, count: -1 }].map((bar: Bar) => {
    const width = bar.point === undefined ? wide : narrow;
    left += width;
    return { bar, width, middle: left - width / 2 };
  });
  const ends = [0, ...bars.map((bar) => bar.to)];
  const y = scaleLinear([Math.min(...ends), Math.max(...ends)], [size.height - 1.05 * em, 0.4 * em]);
  const pointer = useTap(([x]) => {
    const { point } = slots.find(({ middle, width }) => Math.abs(x - middle) <= width / 2)?.bar ?? {};
    selectedPoint.value = point === selectedPoint.value ? undefined : point;
  });
  const thickness = Math.max(1, 0.8 * narrow);
  return (
    <div class="bars" ref={ref}>
      {room > 0 && (
        <svg {...size} role="img" aria-label={t("bars.label", { value: number(value) })} {...pointer}>
          <path class="baseline" d={`M0 ${y(0)}H${left}`} />
          <path
            class="carry"
            d={slots
              .slice(1)
              .map(({ middle }, i) => `M${slots[i]?.middle} ${y(bars[i]?.to ?? 0)}H${middle}`)
              .join("")}
          />
          {slots.map(({ bar, width, middle }, i) => {
            const chosen = bar.point !== undefined && bar.point === selectedPoint.value;
            const kind = bar.count < 0 ? "total" : bar.to < bar.from ? "negative" : "positive";
            const label = bar.count < 0 ? t("bars.total") : name(bar);
            return (
              <g key={i}>
                <rect
                  class={`${kind} ${chosen ? "chosen" : ""}`}
                  x={middle - thickness / 2}
                  width={thickness}
                  y={Math.min(y(bar.from), y(bar.to))}
                  height={Math.max(1, Math.abs(y(bar.from) - y(bar.to)))}
                />
                {(chosen || width >= 0.43 * em * label.length + 2) && (
                  <text class="tick" x={middle} y={size.height - 0.15 * em}>
                    {label}
                  </text>
                )}
              </g>
            );
          })}
          <text x={left - wide / 2 + thickness / 2 + 0.4 * em} y={Math.max(0.8 * em, y(value) + 0.3 * em)}>
            {number(value)}
          </text>
        </svg>
      )}
    </div>
  );
}
