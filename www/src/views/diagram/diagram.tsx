// The model as a picture. An edge's width and colour are its weight, and dragging it changes that.

import type { Diagram, Edge, Unit } from "curvature-lab";
import { newId, setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { act } from "../../state/act";
import { camera } from "../../state/camera";
import { deepened, MOST_LAYERS, withLayers } from "../../state/models";
import { selectedWeights, selectWeight, spotlight } from "../../state/selection";
import { IconButton } from "../../ui/icon";
import { memo } from "../../ui/memo";
import { type Pixel, usePointer } from "../../ui/pointer";
import { rem, type Size, useSize } from "../../ui/size";
import { T } from "../../ui/text";
import { WeightName } from "../parts/symbols";
import { frameOf, gridOf } from "../plot/frame";
import { BUTTON, distanceToEdge, layOut } from "./layout";
import { isCurve, Sparkline, THUMBNAIL, Thumbnail, UnitButtons } from "./unit";

const Drawing = memo(({ diagram, room }: { diagram: Diagram; room: Size }) => {
  const { units, edges, omitted, faint } = diagram;
  const em = rem.value;
  const { depth, inputs, outputs, width, side, isNamed, buttonsFit, centre, input, output, ends } = layOut(
    diagram,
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
  const touches = ({ layer, index }: Unit, weight?: Edge["weight"]) =>
    weight &&
    (weight.layer === depth
      ? layer === depth && weight.input === index
      : layer === weight.layer + 1 && weight.unit === index);
  const hasButtons = (unit: Unit) =>
    depth > 0 && unit.index > 0 && (buttonsFit || touches(unit, chosen[0]?.weight));
  const buttonsOf = (unit: Unit) => {
    const [x, y] = centre(unit);
    if (buttonsFit) return { left: x + side / 2 + 2, top: y, inRow: depth > 1 };
    // In a crowded row they stand between the layers, on the other side from the selected edge.
    const down = chosen[0]?.weight.layer === depth ? 1 : -1;
    const left = Math.max(0, Math.min(width - 2 * BUTTON * em, x - BUTTON * em));
    return { left, top: y + (down * (side + BUTTON * em)) / 2, inRow: true };
  };
  const boxOf = (unit: Unit) => {
    const [x, y] = centre(unit);
    return { left: x - side / 2, top: y - side / 2, width: side, height: side };
  };
  const nameOf = (unit: Unit) => {
    const [x, y] = centre(unit);
    if (depth === 0) return node([x, y + side / 2 + em], `ϕ_{${unit.index}}`);
    return isNamed && node([x - side / 2 - 0.8 * em, y + 0.3 * em], `y_{${unit.index}}`);
  };
  const keyOf = ({ layer, index }: Unit) => `${layer} ${index}`;
  return (
    <div class="figure" style={{ width: `${width}px` }}>
      {units.map((unit) => !isCurve(unit) && <Thumbnail key={keyOf(unit)} unit={unit} box={boxOf(unit)} />)}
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
        {units.map((unit) => (
          <g key={keyOf(unit)}>
            <rect class="outline" x={boxOf(unit).left} y={boxOf(unit).top} width={side} height={side} />
            {isCurve(unit) && <Sparkline unit={unit} box={boxOf(unit)} />}
            {nameOf(unit)}
          </g>
        ))}
        {depth > 0 &&
          ["1", "x_{1}", "x_{2}"]
            .slice(0, inputs)
            .map((label, i) => node([input(i)[0], input(i)[1] + 0.9 * em], label))}
        {Array.from({ length: outputs }, (_, k) =>
          node(
            [output(k + 1)[0], output(k + 1)[1] - 0.5 * em],
            `${depth > 0 ? "z" : "y"}_{${depth > 0 || outputs > 1 ? k + 1 : ""}}`,
          ),
        )}
        <text x={0.5 * em} y={1.25 * em}>
          {chosen.map(({ label, value }, i) => (
            <tspan key={label} dx={i * 0.7 * em}>
              <WeightName label={label} />
              <tspan dy="-0.2em"> = {number(value)}</tspan>
            </tspan>
          ))}
        </text>
        {omitted + faint > 0 && (
          <text x={width - 0.5 * em} y={2.6 * em} text-anchor="end">
            {t(faint > 0 ? "diagram.faint" : "diagram.omitted", { count: omitted + faint })}
          </text>
        )}
      </svg>
      {units.filter(hasButtons).map((unit) => (
        <UnitButtons key={keyOf(unit)} unit={unit} isDeep={depth > 1} {...buttonsOf(unit)} />
      ))}
    </div>
  );
});

function LayerButtons() {
  const { model, hidden } = setup.value;
  const by = (more: number) => () =>
    act({ type: "setModel", model: withLayers(model, deepened(hidden, hidden.length + more)) });
  return (
    <div class="row layer-buttons">
      {/* Two selected weights may need the whole line. */}
      {selectedWeights.value.length < 2 && (
        <span class="hint">
          <T k="diagram.layers" count={hidden.length} />
        </span>
      )}
      <IconButton icon="minus" label="diagram.removeLayer" disabled={hidden.length === 0} onClick={by(-1)} />
      <IconButton
        icon="plus"
        label="diagram.addLayer"
        disabled={hidden.length === MOST_LAYERS}
        onClick={by(1)}
      />
    </div>
  );
}

export function ModelDiagram() {
  const [ref, room] = useSize();
  const { nature, hidden } = setup.value;
  const square = gridOf(frameOf(camera.value, { width: 1, height: 1 }), THUMBNAIL ** 2);
  const grid = nature.isCurve ? { ...square, rows: 1 } : square;
  const { value: diagram, stale } = useAnswer({ type: "diagram", grid, include: selectedWeights.value });
  return (
    <div class="diagram-panel" style={{ "--more-layers": Math.max(0, hidden.length - 1) }}>
      <LayerButtons />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <div class="diagram" data-stale={stale} ref={ref} tabIndex={0}>
        {diagram && room.width > 0 && <Drawing diagram={diagram} room={room} />}
      </div>
    </div>
  );
}
