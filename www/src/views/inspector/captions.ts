// The sentence above an equation: its number in a source, or else what its δ and Ω are.

import type { Inspection, LikelihoodKind, Summary } from "curvature-lab";
import { message } from "../../locales";

type Scene = Pick<Summary, "derivation" | "likelihood" | "nature" | "outputs">;

const isGeneral = (derivation: string): derivation is LikelihoodKind =>
  derivation !== "prml" && derivation !== "kurita";

function shorthand(likelihood: LikelihoodKind, outputs: number) {
  return {
    delta: message(likelihood === "gaussian" ? "delta.curve" : "delta.classes"),
    omega: message(`omega.${likelihood === "bernoulli" && outputs === 1 ? "single" : likelihood}`),
  };
}

export function entryCaption(inspection: Inspection, { nature, outputs }: Scene) {
  const { entry, derivation, number, summands, joinsOutputs } = inspection;
  const subject = entry.matrix ?? "gradient";
  if (subject === "kfac") return message("refusal.noSumOverPoints");
  if (summands.length === 0) {
    if (subject !== "residual") return message("inspect.unitwise-fisher.zero");
    return message(number ? "inspect.residual.zero" : "inspect.linear", { number });
  }
  // PRML's equations hold the prior already; the others are for the likelihood alone.
  const added = derivation !== "prml" && summands.some(({ role }) => role === "prior");
  const prior = added ? message("inspect.withPrior") : "";
  if (!isGeneral(derivation) || (nature.isLinear && subject === "empirical-fisher"))
    return message(`inspect.${subject}`, { number, prior });
  if (derivation === "softmax" && joinsOutputs && subject !== "empirical-fisher")
    return message("inspect.twoClasses");
  if (nature.isLinear && derivation !== "bernoulli")
    return message(`inspect.${derivation}.${subject === "gradient" ? subject : "curvature"}`, { prior });
  return message(`inspect.general.${subject}`, shorthand(derivation, outputs));
}

/** Which equation stands for the heatmaps before a cell is chosen, and what is said of it. */
export function overview({ derivation, nature, outputs }: Scene) {
  if (derivation === "kurita") return ["network", message("inspect.network")] as const;
  if (!isGeneral(derivation))
    return ["basis", message(outputs > 1 ? "inspect.blocks" : "inspect.basis")] as const;
  const form = nature.hasResidual ? "general" : "generalLinear";
  return [form, message(`inspect.${form}`, shorthand(derivation, outputs))] as const;
}
