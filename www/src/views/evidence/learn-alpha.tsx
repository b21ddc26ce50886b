import type { Precisions } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { setting, texNumber, texOperand } from "../../locales/format";
import { act } from "../../state/act";
import { startRounds } from "../../state/run";
import { selectedEntry, selectWeight } from "../../state/selection";
import { Equation } from "../../ui/equation";
import { rem, useSize } from "../../ui/size";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";
import { viewport } from "../matrices/crop";
import { CommandButton } from "../parts/command-button";
import { splitLabel } from "../parts/symbols";
import { EvidenceLine, LearnQuickly, LoneHeatmap, NoPosterior } from "./parts";

function WeightBars({
  name,
  values,
  chosen,
}: {
  name: "alpha" | "gamma";
  values: Float64Array;
  chosen: number;
}) {
  const log = name === "alpha";
  const floor = log ? Math.min(...values.filter(Boolean), 1) / 3 : 0;
  const x = { name: "", values: [-0.5, values.length - 0.5], bare: true };
  const pick = (at: number) => selectWeight(Math.max(0, Math.min(values.length - 1, Math.round(at))));
  return (
    <Chart
      label={t(`alpha.${name}`)}
      x={x}
      y={{ name: t(`alpha.${name}`), values: [floor, 1, ...values], log }}
      pick={pick}
    >
      {({ x, y }) => {
        const bar = (i: number) =>
          `M${x(i - 0.4)} ${y(floor)}V${y(Math.max(floor, values[i] ?? 0)) - 1}H${x(i + 0.4)}V${y(floor)}z`;
        return (
          <>
            <path class="bar" d={Array.from(values, (_, i) => bar(i)).join("")} />
            <path class="bar chosen" d={bar(chosen)} />
          </>
        );
      }}
    </Chart>
  );
}

function Course() {
  const { logEvidences: values, rounds } = summary.value;
  return (
    <Chart
      label={t("alpha.course")}
      x={{ name: t("alpha.rounds"), values: [1, 5, ...rounds], whole: true }}
      y={{ name: t("evidence.name"), values, bare: values.length === 0 }}
    >
      {(scales) => <path class="series" d={linePath(scales, rounds, values)} />}
    </Chart>
  );
}

/** PRML 7.116 for one weight, in numbers. */
function updateTex({ labels, alphas, variances, gammas, weights, next }: Precisions, place: number) {
  const [label = "", [alpha, variance, gamma, w, after]] = [
    labels[place],
    [alphas, variances, gammas, weights, next].map((list) => list[place] ?? 0) as [
      number,
      number,
      number,
      number,
      number,
    ],
  ];
  const i = `_{${splitLabel(label)[1]}}`;
  const result = Number.isFinite(after) ? `=${texNumber(after)}` : "\\to\\infty";
  return `\\gamma${i}=1-\\alpha${i}\\Sigma_{ii}=1-${texNumber(alpha)}{\\cdot}${texNumber(variance)}=${texNumber(gamma)},\\quad\\allowbreak\\alpha${i}^{\\text{new}}=\\frac{\\gamma${i}}{${label}^2}=\\frac{${texNumber(gamma)}}{${texOperand(w)}^2}${result}\\quad(7.116)`;
}

function Workings({ precisions, stale }: { precisions: Precisions; stale: boolean }) {
  const [ref, room] = useSize();
  const em = rem.value;
  const heatmaps = useAnswer(
    room.width > 0 && { type: "heatmaps", shown: ["fisher"], viewport: viewport(room.width) },
  ).value;
  const { alphas, gammas } = precisions;
  const chosen = Math.min(alphas.length - 1, selectedEntry.value?.row ?? gammas.indexOf(Math.max(...gammas)));
  const side = room.width < 34 * em ? 13 * em : Math.min(room.width / 3, room.height - 2.6 * em);
  return (
    <div class="column" data-stale={stale}>
      <div class="charts" ref={ref}>
        <LoneHeatmap heatmaps={heatmaps} title="matrix.fisher" side={side} />
        <div class="column figure">
          <WeightBars name="alpha" values={alphas} chosen={chosen} />
          <WeightBars name="gamma" values={gammas} chosen={chosen} />
        </div>
        <div class="column figure">
          <Course />
        </div>
      </div>
      {precisions.atMaximum && <Equation oneLine tex={updateTex(precisions, chosen)} />}
      <EvidenceLine precisions={precisions} />
    </div>
  );
}

export function LearnAlpha() {
  const { model, activeWeights, alpha } = summary.value;
  const asked = useAnswer(model.kind !== "network" && { type: "precisions" });
  if (model.kind === "network") {
    return (
      <div class="notice">
        <T k="refusal.needsBasis" />
        <CommandButton
          label="alpha.useKernels"
          command={{ type: "setModel", model: { kind: "gaussian", width: 1 } }}
        />
      </div>
    );
  }
  return (
    <>
      <div class="row wrap">
        <CommandButton label="alpha.round" command={{ type: "reestimate" }} />
        <button type="button" class="remedy" onClick={startRounds}>
          <T k="alpha.repeat" />
        </button>
        <LearnQuickly />
        <button
          type="button"
          disabled={alpha !== undefined}
          onClick={() => act({ type: "setAlpha", alpha: 0.01 })}
        >
          <T k="alpha.reset" />
        </button>
        <span class="hint">
          {asked.value && (
            <T k="alpha.threshold" ratio={setting(asked.value.pruningRatio).replace(/^1×/, "")} />
          )}
        </span>
      </div>
      {asked.value && activeWeights > 0 && <Workings precisions={asked.value} stale={asked.stale} />}
      {activeWeights === 0 && (
        <div class="notice">
          <T k="relevance.nothing" />
        </div>
      )}
      <NoPosterior asked={asked} />
    </>
  );
}
