// Run: when it stops, and what the status line says meanwhile.

import { effect, untracked } from "@preact/signals";
import { newId, run, runNews, summary } from "../engine/client";
import type { RunNews } from "../engine/protocol";
import { message } from "../locales";
import { tell } from "./act";
import { explainRefusal } from "./refusals";
import { say, warn } from "./status";
import { mostSteps, untilClassified } from "./stepping";

export function startRun() {
  const limits = { mostSteps: mostSteps.peek() ?? Infinity, untilClassified: untilClassified.peek() };
  run({ command: { type: "step" }, gesture: newId(), ...limits });
}

/** The run that was last found to crawl. The offer of Newton then holds still, so that it can be pressed. */
let crawling: number | undefined;

function relay({ plan, steps, report, refusal, end }: RunNews) {
  const { frames, cursor, optimiser } = summary.peek();
  // The action says what happened instead.
  if (end === "overtaken") return;
  // Whatever came before the refused step has happened, so this does not say that nothing changed.
  if (refusal) warn(explainRefusal(refusal));
  else if (end && end !== "outcome") say(message(`run.${end}`, { steps, number: frames[cursor] ?? 0 }));
  else if (report && (end || crawling !== plan.gesture || optimiser.method !== "natural-gradient")) {
    crawling = report.cause?.kind === "crawl" ? plan.gesture : undefined;
    tell(plan.command, report, end !== undefined || crawling !== undefined);
  }
}

effect(() => {
  const news = runNews.value;
  if (news) untracked(() => relay(news));
});

export function startRounds() {
  run({ command: { type: "reestimate" }, gesture: newId(), mostSteps: 2000, untilClassified: false });
}
