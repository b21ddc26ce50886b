// The one line that says what the last action did.

import { effect, signal, untracked } from "@preact/signals";
import type { Command, ModelSpec, Refusal, Report, Step } from "curvature-lab";
import { runNews, summary } from "../engine/client";
import type { RunNews } from "../engine/protocol";
import { type Message, message } from "../locales";
import { number, score, setting } from "../ui/format";
import { explainRefusal } from "./refusals";

export interface Remedy {
  label: Message;
  apply(): void;
}

export interface Status {
  message: Message;
  remedies?: Remedy[];
  refused?: boolean;
}

export const status = signal<Status>({ message: message("status.welcome") });

export function say(message: Message, ...remedies: Remedy[]) {
  status.value = { message, remedies };
}

export const both = (first: Message, second?: Message | false) =>
  second ? message("app.sentences", { first, second }) : first;

export function refuse(reason: Refusal | Message) {
  const why = "code" in reason ? explainRefusal(reason) : reason;
  status.value = { message: both(why, message("refusal.unchanged")), refused: true };
}

export function modelName(model: ModelSpec) {
  const size = Object.values(model).find((value) => typeof value === "number");
  return message(`model.${model.kind}.full`, { size: setting(size ?? 0) });
}

function describeStep({ outcome, before, after, rate, damping, guard }: Step, at: number) {
  if (outcome !== "moved") return message(`outcome.${outcome}`, { number: at, value: score(after) });
  const way = after > before ? "raised" : after < before ? "lowered" : "level";
  const gained = message(`step.${way}`, { number: at, gain: number(Math.abs(after - before)) });
  return both(gained, guard && message(`guard.${guard}`, { rate: setting(rate), damping: setting(damping) }));
}

export function account(command: Command, report: Report): Message {
  if (command.type === "step") return describeStep(report.step as Step, report.number);
  const { points, classes, model, alpha, optimiser, activeWeights } = summary.peek();
  return message(`did.${command.type}`, {
    count: points.length / 3,
    weights: activeWeights,
    number: "index" in command ? command.index + 1 : report.number,
    name: "class" in command ? (classes[command.class] ?? "") : "",
    shape: "preset" in command ? message(`shape.${command.preset.shape}`) : "",
    model: modelName(model),
    alpha: setting(alpha ?? 0),
    method: message(`method.${optimiser.method}`),
    g: message(`method.${optimiser.method}.g`),
  });
}

function tell({ plan, steps, report, refusal, end }: RunNews) {
  const { frames, cursor } = summary.peek();
  if (refusal) refuse(refusal);
  else if (end && end !== "outcome") say(message(`run.${end}`, { steps, number: frames[cursor] ?? 0 }));
  else if (report) say(account(plan.command, report));
}

effect(() => {
  const news = runNews.value;
  if (news) untracked(() => tell(news));
});
