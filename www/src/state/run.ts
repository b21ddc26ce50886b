// Run: when it stops, and what the status line says meanwhile.

import { effect, untracked } from "@preact/signals";
import type { Command } from "curvature-lab";
import { newId, run, runNews, summary } from "../engine/client";
import type { RunNews } from "../engine/protocol";
import { message } from "../locales";
import { actAll, tell } from "./act";
import { explainRefusal } from "./refusals";
import { both, say, status, warn } from "./status";
import { mostSteps, untilClassified } from "./stepping";

export function startRun() {
  const limits = { mostSteps: mostSteps.peek() ?? Infinity, untilClassified: untilClassified.peek() };
  run({ command: { type: "step" }, gesture: newId(), ...limits });
}

/** The run that was last found to crawl. The offer of Newton then holds still, so that it can be pressed. */
let crawling: number | undefined;

const NEWTON: Command = { type: "setOptimiser", method: "newton" };

/** A crawl may be over before it has been read of, so the end of the run says it again. */
function recallCrawl(hasEnded: boolean) {
  const { message: said, remedies = [] } = status.peek();
  say(both(said, message("run.crawled")), ...remedies, {
    label: message(hasEnded ? "remedy.rewindNewton" : "remedy.newton"),
    apply: () => actAll(hasEnded ? [{ type: "rewind" }, NEWTON] : [NEWTON]),
  });
}

function relay({ plan, steps, report, refusal, end }: RunNews) {
  const { frames, cursor, optimiser } = summary.peek();
  // The action says what happened instead.
  if (end === "overtaken") return;
  // Whatever came before the refused step has happened, so this does not say that nothing changed.
  if (refusal) return warn(explainRefusal(refusal));
  const hasCrawled = crawling === plan.gesture && optimiser.method === "natural-gradient";
  if (end && end !== "outcome") say(message(`run.${end}`, { steps, number: frames[cursor] ?? 0 }));
  else if (report && (end || !hasCrawled)) {
    crawling = report.cause?.kind === "crawl" ? plan.gesture : undefined;
    tell(plan.command, report, end !== undefined || crawling !== undefined);
  }
  // An ending with a cause of its own has more to say than this.
  if (end && hasCrawled && !(end === "outcome" && report?.cause)) recallCrawl(end === "outcome");
}

effect(() => {
  const news = runNews.value;
  if (news) untracked(() => relay(news));
});

export function startRounds() {
  run({ command: { type: "reestimate" }, gesture: newId(), mostSteps: 2000, untilClassified: false });
}
