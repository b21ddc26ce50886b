// What the pages of the Evidence tab have in common.

import type { Heatmaps, Precisions } from "curvature-lab";
import { summary } from "../../engine/client";
import type { Asked } from "../../engine/use-answer";
import type { Key } from "../../locales";
import { texNumber } from "../../locales/format";
import { Equation } from "../../ui/equation";
import { rem } from "../../ui/size";
import { T } from "../../ui/text";
import { Heatmap } from "../matrices/heatmap";
import { Labels, labelWidth } from "../matrices/labels";
import { Legend } from "../matrices/legend";
import { CommandButton } from "../parts/command-button";
import { Pending } from "../parts/pending";

export function LearnQuickly() {
  if (!summary.value.nature.isLinear) return null;
  return <CommandButton label="alpha.fast" command={{ type: "learnRelevance", warm: false }} />;
}

function AddPrior() {
  return <CommandButton label="remedy.prior" command={{ type: "setAlpha", alpha: 0.01 }} />;
}

export function NoPosterior({ asked }: { asked: Asked<unknown> }) {
  return <Pending asked={asked}>{asked.refusal?.code === "limit" ? <LearnQuickly /> : <AddPrior />}</Pending>;
}

/** PRML 7.114 with its numbers, or why they do not mean the evidence here. */
export function EvidenceLine({ precisions: { evidence, atMaximum } }: { precisions: Precisions }) {
  if (!evidence || !atMaximum) {
    return (
      <div class="row wrap caveat">
        <T k={evidence ? "evidence.notAtMaximum" : "refusal.noEvidence"} />
        {evidence ? (
          <CommandButton label="evidence.fit" command={{ type: "fit", steps: 2000 }} />
        ) : (
          <AddPrior />
        )}
      </div>
    );
  }
  const part = (tex: string, value: number) =>
    `{\\underbrace{${tex}}_{\\textstyle\\small ${texNumber(value, 4)}}}`;
  const { isLinear, isCurve, couplesOutputs } = summary.value.nature;
  const ofBasis = isCurve
    ? "\\beta\\boldsymbol\\Phi^\\top\\boldsymbol\\Phi"
    : "\\boldsymbol\\Phi^\\top\\mathbf B\\boldsymbol\\Phi";
  const curvature = couplesOutputs ? "\\mathbf F" : ofBasis;
  // A basis model's curve has a Gaussian posterior, so there the formula is exact.
  const [sign, source] = isLinear && isCurve ? ["=", "3.86"] : ["\\simeq", "7.114"];
  const terms = [
    part("l(\\mathbf w)", evidence.likelihood),
    `-${part("\\tfrac12\\mathbf w^\\top\\mathbf{Aw}", evidence.penalty)}`,
    `+${part("\\tfrac12\\textstyle\\sum_i\\ln\\alpha_i", evidence.precisions)}`,
    `-${part(`\\tfrac12\\ln|${curvature}+\\mathbf A|`, evidence.determinant)}`,
  ];
  return (
    <Equation
      oneLine
      tex={`\\ln p(\\mathbf t|\\boldsymbol\\alpha)${sign}${terms.join("")}=${texNumber(evidence.total, 4)}\\quad(${source})`}
    />
  );
}

/** One labelled heatmap with its own scale, in a square of this `side` with its row labels. */
export function LoneHeatmap({ heatmaps, title, side }: { heatmaps?: Heatmaps; title: Key; side: number }) {
  // Its room is kept while it is awaited, or its neighbours would be drawn too wide and then jump.
  if (!heatmaps) return <div class="lone" style={{ minWidth: `${side}px` }} />;
  const inner = Math.max(1, side - labelWidth(heatmaps.rowLabels) - 0.25 * rem.value);
  return (
    <div class="figure lone" style={{ minWidth: `${side}px` }}>
      <div class="terms">
        <Labels labels={heatmaps.rowLabels} length={inner} side="row" />
        <Heatmap
          heatmaps={heatmaps}
          values={heatmaps.matrices[0] ?? new Float64Array()}
          term={{ title }}
          side={inner}
          peak={heatmaps.peak}
        />
      </div>
      <Legend peak={heatmaps.peak} />
    </div>
  );
}
