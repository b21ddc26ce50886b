// The model as a picture. An edge's width and colour are its weight, and dragging it changes that.

import type { Diagram, Edge } from "curvature-lab";
import { newId, setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { act } from "../../state/act";
import { camera } from "../../state/camera";
import { selectedWeights, selectWeight, spotlight } from "../../state/selection";
import { memo } from "../../ui/memo";
import { type Pixel, usePointer } from "../../ui/pointer";
import { rem, type Size, useSize } from "../../ui/size";
import { WeightName } from "../parts/symbols";
import { frameOf, gridOf } from "../plot/frame";
import { distanceToEdge, layOut } from "./layout";
import { THUMBNAIL, Thumbnail, UnitButtons } from "./unit";

const Drawing = memo(({ diagram, room }: { diagram: Diagram; room: Size }) => {
  const { units, edges, omitted } = diagram;
  const em = rem.value;
  const network = edges.some((edge) => edge.weight.letter !== "w");
  const outputs = Math.max(1, ...edges.map(({ weight }) => ("k" in weight ? weight.k : 1)));
  const { width, slot, side, middle, unit, input, output, ends } = layOut(
    diagram,
    outputs,
    network,
    room,
    em,
  );
  const chosen = edges.filter((edge) => selectedWeights.value.includes(edge.place));
  const lit = (edge: Edge) => chosen.includes(edge) || spotlight.value.weights?.(edge.weight);
  const anyLit = edges.some(lit);
  const largest = Math.max(1, ...edges.map((edge) => Math.abs(edge.value)));

  const pointer = usePointer({
    press(at) {
      const away = (edge: Edge) => distanceToEdge(at, ends(edge.weight));
      const [edge] = edges.filter((edge) => away(edge) < 1.6 * em).sort((a, b) => away(a) - away(b));
      if (!edge) return {};
      const [gesture, { place, value }] = [newId(), edge];
      selectWeight(place);
      const dragged = ([, y]: Pixel) => Number((value + ((at[1] - y) / (5 * em)) * largest).toPrecision(3));
      return { holds: true, drag: (to) => act({ type: "setWeight", place, value: dragged(to) }, gesture) };
    },
  });
  const line = (edge: Edge) => `M${ends(edge.weight).join("L")}`;
  const node = ([x, y]: Pixel, label: string) => (
    <text key={label} class="node" x={x} y={y}>
      {label === "1" ? label : <WeightName label={label} />}
    </text>
  );
  const hasButtons = (index: number) =>
    network &&
    index > 0 &&
    (slot > side + 2.2 * em ||
      chosen.some(({ weight }, i) => i === 0 && "j" in weight && weight.j === index));
  const top = middle - side / 2;
  return (
    <div class="figure" style={{ width: `${width}px` }}>
      {units.map((one) => (
        <Thumbnail
          key={one.index}
          unit={one}
          box={{ left: unit(one.index) - side / 2, top, width: side, height: side }}
        />
      ))}
      <svg role="img" aria-label={t("diagram.label")} width={width} height={room.height} {...pointer}>
        {edges.map((edge) => (
          <path
            key={edge.place}
            class={`edge ${edge.value < 0 ? "negative" : edge.value > 0 ? "positive" : "silent"} ${anyLit && !lit(edge) ? "dim" : ""}`}
            d={line(edge)}
            stroke-width={1 + (0.35 * em * Math.abs(edge.value)) / largest}
          />
        ))}
        <path class="edge lit" d={edges.filter(lit).map(line).join("")} />
        {units.map(({ index }) => (
          <g key={index}>
            <rect class="outline" x={unit(index) - side / 2} y={top} width={side} height={side} />
            {network
              ? side > 2 * em && node([unit(index) - side / 2 - 0.8 * em, middle + 0.3 * em], `y_{${index}}`)
              : node([unit(index), middle + side / 2 + em], `ϕ_{${index}}`)}
          </g>
        ))}
        {network &&
          ["1", "x_{1}", "x_{2}"].map((label, i) => node([input(i)[0], input(i)[1] + 0.9 * em], label))}
        {Array.from({ length: outputs }, (_, k) =>
          node(
            [output(k + 1)[0], output(k + 1)[1] - 0.5 * em],
            `${network ? "z" : "y"}_{${network || outputs > 1 ? k + 1 : ""}}`,
          ),
        )}
        {chosen.map(({ label, value }, i) => (
          <text key={label} x={0.5 * em} y={(1.2 + 1.2 * i) * em}>
            <WeightName label={label} />
            <tspan dy="-0.2em"> = {number(value)}</tspan>
          </text>
        ))}
        {omitted > 0 && (
          <text x={width - 0.5 * em} y={1.2 * em} text-anchor="end">
            {t("diagram.omitted", { count: omitted })}
          </text>
        )}
      </svg>
      {units.map(
        ({ index }) =>
          hasButtons(index) && (
            <UnitButtons
              key={index}
              unit={index}
              left={Math.min(width - 1.6 * em, unit(index) + side / 2 + 2)}
              top={middle}
            />
          ),
      )}
    </div>
  );
});

export function ModelDiagram() {
  const [ref, room] = useSize();
  const grid = gridOf(frameOf(camera.value, { width: 1, height: 1 }), THUMBNAIL ** 2);
  const include = setup.value.model.kind === "network" ? [] : selectedWeights.value;
  const { value: diagram, stale } = useAnswer({ type: "diagram", grid, include });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
    <div class="diagram" data-stale={stale} ref={ref} tabIndex={0}>
      {diagram && room.width > 0 && <Drawing diagram={diagram} room={room} />}
    </div>
  );
}
