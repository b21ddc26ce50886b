import type { Method, Span } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { span } from "../../state/landscape";
import { METHODS } from "../../state/methods";
import { selectedEntry } from "../../state/selection";
import { Choice, counting, Select } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { splitLabel } from "../parts/symbols";

const KINDS = ["weights", "modes", "steps"] as const;

function first(kind: (typeof KINDS)[number], size: number): Span {
  if (kind === "weights") return { weights: [size - 2, size - 1] };
  if (kind === "steps")
    return { steps: ["newton", summary.value.nature.hasResidual ? "natural-gradient" : "gradient"] };
  return {
    modes: [
      { matrix: "hessian", index: 0 },
      { matrix: "hessian", index: size - 1 },
    ],
  };
}

/** The chosen plane, while the model still has what it names, or else the selected cell's. */
export function currentSpan(): Span {
  const [chosen, size] = [span.value, summary.value.activeWeights];
  const entry = selectedEntry.value;
  if (!chosen && entry && entry.row !== entry.column) return { weights: [entry.column, entry.row] };
  if (!chosen || ("weights" in chosen && Math.max(...chosen.weights) >= size)) return first("weights", size);
  return "modes" in chosen && chosen.modes.some(({ index }) => index >= size) ? first("modes", size) : chosen;
}

function Directions({ current }: { current: Span }) {
  const labels = useAnswer("weights" in current && { type: "labels" }).value ?? [];
  function pair<T>(values: [T, T], options: [T, string][], set: (values: [T, T]) => Span) {
    return values.map((value, axis) => (
      <Select
        key={axis}
        name={t("landscape.direction", { number: axis + 1 })}
        value={value}
        options={options}
        set={(to) => (span.value = set(values.with(axis, to) as [T, T]))}
      />
    ));
  }
  if ("weights" in current) {
    return pair(
      current.weights,
      labels.map((label, i) => [i, splitLabel(label).join("")]),
      (weights) => ({ weights }),
    );
  }
  if ("steps" in current) {
    return pair<Method>(
      current.steps,
      METHODS.map((method) => [method, t(`method.${method}`)]),
      (steps) => ({ steps }),
    );
  }
  if (!("modes" in current)) return null;
  const [{ matrix, index }, other] = current.modes;
  const options = counting(0, summary.value.activeWeights - 1).map((i): [number, string] => [
    i,
    t("landscape.mode", { number: i + 1 }),
  ]);
  return pair([index, other.index], options, ([a, b]) => ({
    modes: [
      { matrix, index: a },
      { matrix, index: b },
    ],
  }));
}

export function PlaneMenu() {
  const current = currentSpan();
  const kind = KINDS.find((name) => name in current) ?? "weights";
  return (
    <Menu label={<T k={`landscape.${kind}`} />}>
      {() => (
        <>
          {KINDS.map((name) => (
            <Choice
              key={name}
              on={name === kind}
              pick={() => (span.value = first(name, summary.value.activeWeights))}
            >
              <T k={`landscape.${name}`} />
            </Choice>
          ))}
          <div class="choices">
            <Directions current={current} />
          </div>
        </>
      )}
    </Menu>
  );
}
