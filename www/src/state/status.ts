// The one line that says what the last action did.

import { signal } from "@preact/signals";
import type { Cause, Command, Refusal, Relevance, Report, Step, Summary } from "curvature-lab";
import { summary } from "../engine/client";
import { type Message, message } from "../locales";
import { number, score, setting } from "../locales/format";
import { modelName } from "./models";
import { explainRefusal } from "./refusals";
import { roundCounts } from "./rounds";
import { describeSetting } from "./setting-account";

export interface Remedy {
  label: Message;
  apply(): void;
}

export interface Status {
  message: Message;
  remedies?: Remedy[];
  refused?: boolean;
  /** Why an action was refused, without the assurance that nothing changed. */
  reason?: Message;
}

export const status = signal<Status>({ message: message("status.welcome") });

export function say(message: Message, ...remedies: Remedy[]) {
  status.value = { message, remedies };
}

export const both = (first: Message, second?: Message | false) =>
  second ? message("app.sentences", { first, second }) : first;

export function warn(message: Message) {
  status.value = { message, refused: true };
}

export function refuse(cause: Refusal | Message) {
  const reason = "code" in cause ? explainRefusal(cause) : cause;
  status.value = { message: both(reason, message("refusal.unchanged")), refused: true, reason };
}

function describeStep(
  { outcome, before, after, rate, damping, guard, predicted, iterations }: Step,
  { number: at, scaledDamping }: Report,
) {
  if (outcome !== "moved") return message(`outcome.${outcome}`, { number: at, value: score(after) });
  const way = after > before ? "raised" : after < before ? "lowered" : "level";
  const gained = message(`step.${way}`, { number: at, gain: number(Math.abs(after - before)) });
  const { optimiser, isBlind, points } = summary.peek();
  const { batch = Infinity } = optimiser;
  if (batch < points.length / 3) return both(gained, message("step.batch", { count: batch }));
  if (isBlind) return both(gained, after < before && message(at > 1 ? "step.inertia" : "step.overshot"));
  const misled = predicted < 0 && optimiser.method === "newton" && rate < 2;
  if (after < before) return both(gained, message(misled ? "step.misled" : "step.overshot"));
  return both(
    both(gained, iterations !== undefined && message("step.iterations", { count: iterations })),
    guard &&
      message(`guard.${guard}`, {
        rate: setting(rate),
        damping: scaledDamping ? message("guard.scaled", { damping: setting(damping) }) : setting(damping),
      }),
  );
}

function describeRelevance({ vectors, logEvidence }: Relevance, { unfinished }: Report) {
  const { model, activeWeights, beta } = summary.peek();
  const count = model.kind === "gaussian" ? vectors.length : activeWeights;
  const kept = message(
    count === 0
      ? "relevance.noVector"
      : model.kind === "gaussian"
        ? "relevance.vectors"
        : "relevance.weights",
    { count },
  );
  const told = message(unfinished ? "relevance.round" : "relevance.settled", {
    number: roundCounts(summary.peek()).at(-1) ?? 1,
    kept,
    evidence: score(logEvidence),
  });
  return both(told, beta !== undefined && describeNoise());
}

function describeNoise() {
  const { beta = 1, axes } = summary.peek();
  const [{ name, scale }, noise] = [axes[1], 1 / Math.sqrt(beta)];
  const args = { beta: setting(beta), noise: setting(noise, 2), name, unscaled: setting(scale * noise, 2) };
  return message(scale === 1 ? "did.setBeta" : "did.setScaledBeta", args);
}

function describeCause(cause: Cause) {
  const { hidden, nature } = summary.peek();
  if (cause.kind === "chance" && nature.isCurve) return message("cause.flatCurve");
  if (cause.kind === "crawl") return message("cause.crawl", { percent: Math.round(10 * cause.share) * 10 });
  if (cause.kind === "misfit") return message("cause.misfit", { times: setting(cause.times, 2) });
  const told = message(`cause.${cause.kind}`, cause);
  return "layer" in cause && hidden.length > 1
    ? message("cause.inLayer", { layer: cause.layer, told })
    : told;
}

/** What the outputs are, in a sentence. */
export function describeLikelihood({ likelihood, outputs }: Pick<Summary, "likelihood" | "outputs">) {
  const isSingle = likelihood === "bernoulli" && outputs === 1;
  return message(isSingle ? "likelihood.single.story" : `likelihood.${likelihood}.story`, { count: outputs });
}

/** As the points of a curve are, once they are classified instead. */
function hasOneClass({ nature, points }: Summary) {
  return !nature.isCurve && new Set(points.filter((_, place) => place % 3 === 2)).size === 1;
}

function describeFit({ outcome, after }: Step) {
  if (outcome === "converged") return message("did.fit");
  return outcome === "moved"
    ? message("did.fitPartly", { value: score(after) })
    : message(`outcome.${outcome}`);
}

function describeNothing({ type }: Command) {
  if (type === "back" || type === "rewind") return message("idle.start");
  return message(type === "undo" || type === "redo" || type === "erase" ? `idle.${type}` : "idle.other");
}

export function account(command: Command, report: Report): Message {
  const { step, cause, relevance, rmsError } = report;
  if (relevance) return describeRelevance(relevance, report);
  if (cause?.kind === "crawl") return describeCause(cause);
  if (step) {
    const left = command.type === "escape" && step.outcome === "moved";
    const told =
      command.type === "fit" ? describeFit(step) : left ? message("did.escape") : describeStep(step, report);
    if (cause) return both(told, describeCause(cause));
    const hasEnded = rmsError !== undefined && (step.outcome === "converged" || step.outcome === "kink");
    return both(told, hasEnded && message("outcome.error", { error: number(rmsError) }));
  }
  // The sentence for a choice states a setting or a place, and so is true even if nothing changed.
  if (!report.changed && !report.chosen) return describeNothing(command);
  const aboutSteps = describeSetting(command, report);
  if (aboutSteps) return aboutSteps;
  const { points, heldOut, classes, model, alpha, optimiser, activeWeights, isBlind } = summary.peek();
  if (command.type === "setScaling") return message(command.standardise ? "did.scaled" : "did.raw");
  if (command.type === "setBeta") return describeNoise();
  if (command.type === "setLikelihood")
    return both(describeLikelihood(summary.peek()), hasOneClass(summary.peek()) && message("cause.oneClass"));
  const tuned = command.type === "setOptimiser" && !command.method;
  const type = command.type as Exclude<
    Command["type"],
    "step" | "forgetHistory" | "setScaling" | "setBeta" | "setLikelihood" | "reestimate" | "learnRelevance"
  >;
  const told = message(`did.${tuned ? "setSettings" : type}`, {
    rate: setting(optimiser.rate),
    damping: setting(optimiser.damping),
    safeguard: message(optimiser.safeguard && !isBlind ? "did.guarded" : "did.unguarded"),
    count: points.length / 3,
    heldOut: heldOut.length / 3,
    weights: activeWeights,
    number: "index" in command ? command.index + 1 : report.number,
    name: "class" in command ? (classes[command.class] ?? "") : "",
    shape: "preset" in command ? message(`shape.${command.preset.shape}`) : "",
    model: modelName(model),
    outputs: describeLikelihood(summary.peek()),
    alpha: alpha === undefined ? message("model.alphaLearnt") : setting(alpha),
    method: message(`method.${optimiser.method}`),
    g: message(`method.${optimiser.method}.g`),
  });
  return both(told, report.restarted && message("did.restart"));
}
