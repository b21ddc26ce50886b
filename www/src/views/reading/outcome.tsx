// What a reading gives: a small plot, and the classes with their counts.

import { scaleLinear } from "d3-scale";
import type { ReadTable } from "../../engine/worker/calls";
import { t } from "../../locales";
import { setting } from "../../locales/format";
import { T } from "../../ui/text";
import { classColour, classSymbol } from "../parts/colours";
import { Marks } from "../plot/marks";

const [WIDTH, HEIGHT, MARGIN] = [240, 170, 10];

function extent(points: Float64Array, axis: number): [number, number] {
  const values = points.filter((_, index) => index % 3 === axis).sort();
  return [values[0] ?? 0, values.at(-1) ?? 0];
}

/** Values that are all equal get some room on either side. */
function scaleOver([low, high]: [number, number], range: [number, number]) {
  const room = low === high ? Math.max(1, Math.abs(low)) : 0;
  return scaleLinear([low - room, high + room], range);
}

export function Outcome({ table, label }: { table: ReadTable; label?: string }) {
  const { flat, axes, classes, counts } = table;
  const extents = [extent(flat, 0), extent(flat, 1)] as const;
  const x = scaleOver(extents[0], [MARGIN, WIDTH - MARGIN]);
  const y = scaleOver(extents[1], [HEIGHT - MARGIN, MARGIN]);
  const count = flat.length / 3;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="outcome" aria-label={t("import.outcome")} tabIndex={0}>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={t("import.plot", { count })}>
        <Marks points={flat} frame={{ x, y, width: WIDTH, height: HEIGHT }} radius={count > 300 ? 2 : 4} />
      </svg>
      <div>
        {extents.map(([low, high], axis) => (
          <p key={axis} class="hint">
            {axis === 0 ? "→ " : "↑ "}
            <T k="import.range" name={axes[axis]?.name ?? ""} low={setting(low, 5)} high={setting(high, 5)} />
          </p>
        ))}
        {label && (
          <p class="hint">
            <T k="import.classesFrom" name={label} />
          </p>
        )}
        {classes.length === 0 && (
          <p>
            <T k="import.curve" count={count} />
          </p>
        )}
        <ul>
          {classes.map((name, kind) => (
            <li key={kind} class="row">
              <svg viewBox="-8 -8 16 16" aria-hidden="true">
                <path d={classSymbol(kind, 5.5)() ?? ""} fill={classColour(kind)} />
              </svg>
              <span class="spacer">{name}</span> <T k="import.count" count={counts[kind] ?? 0} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
