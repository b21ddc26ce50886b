// The worker's loop: a slice of commands, a slice of queries, a frame to the page, and a pause in
// which it can hear the next request.

import init, { Lab, type Query } from "curvature-lab";
import type { Activity, Frame, Request } from "../protocol";
import { Actions } from "./actions";
import { calls } from "./calls";
import { Questions } from "./questions";
import { settle } from "./settle";

const ACTIONS_MS = 3;
const QUESTIONS_MS = 8;
const SLOW_MS = 400;

function serve(lab: Lab) {
  const blank = (): Omit<Frame, "activity" | "heard" | "awaited"> => ({
    answers: new Map(),
    replies: new Map(),
  });
  let frame = blank();
  let [changed, received, scheduled, heard, lastNews, timer] = [true, true, false, 0, "", 0];

  const questions = new Questions(lab, (id, answer) => frame.answers.set(id, answer));
  const actions = new Actions(lab, {
    changed(dragging) {
      changed = true;
      questions.sceneChanged(dragging);
    },
    reply: (id, result) => frame.replies.set(id, result),
    run: (news) => Object.assign(frame, { run: news }),
  });
  const viewsReady = () => !questions.pending().some(([, watch]) => watch.asking.live);

  function activity(): Activity {
    const isSlow = (work?: { since: number }) => work && performance.now() - work.since > SLOW_MS;
    const works = questions.works();
    const jobs = isSlow(actions.current) ? [lab] : works.filter(isSlow).map((work) => work.question);
    // The bar follows the job that is furthest behind, so that it does not fall when another ends.
    const shares = jobs.flatMap((job) => job.progress() ?? []);
    const slow =
      jobs.length > 0 ? { progress: shares.length > 0 ? Math.min(...shares) : undefined } : undefined;
    const pending = actions.wait(true) < Infinity || questions.pending().length > 0;
    return { running: actions.running, pending, slow };
  }

  /** Frames wait until the last has been drawn, so that a slow page gets fewer, not later ones. */
  function post() {
    const status = { activity: activity(), heard, awaited: questions.pending().map(([id]) => id) };
    const news = JSON.stringify(status);
    const isNews = changed || frame.run || frame.answers.size + frame.replies.size > 0 || news !== lastNews;
    if (!received || !isNews) return;
    postMessage({ ...frame, ...status, summary: changed ? lab.summary() : undefined } satisfies Frame);
    [frame, changed, received, lastNews] = [blank(), false, false, news];
  }

  // Unlike a timer, a message is never delayed, and it queues behind the page's requests.
  const { port1, port2 } = new MessageChannel();
  function schedule() {
    if (!scheduled) port2.postMessage(null);
    scheduled = true;
  }
  port1.onmessage = () => {
    scheduled = false;
    clearTimeout(timer);
    actions.advance(ACTIONS_MS, viewsReady());
    questions.advance(QUESTIONS_MS);
    post();
    const wait = questions.pending().length > 0 ? 0 : actions.wait(true);
    if (wait === 0) schedule();
    else if (wait < Infinity) timer = setTimeout(schedule, wait);
  };

  return (request: Request) => {
    if (request.type === "received") received = true;
    else heard++;
    if (request.type === "act") actions.add(request);
    if (request.type === "run") actions.start(request.plan);
    if (request.type === "watch") questions.watch(request.id, request);
    if (request.type === "unwatch") questions.unwatch(request.id);
    if (request.type === "stop") {
      if (!actions.running && !actions.current) questions.cancel();
      actions.stop();
    }
    if (request.type === "call") {
      const call = calls(lab)[request.name] as (...args: unknown[]) => unknown;
      actions.afterwards(() =>
        frame.replies.set(
          request.id,
          settle(() => call(...request.args)),
        ),
      );
    }
    schedule();
  };
}

// Requests wait until the compiled engine has arrived and is running.
const early: Request[] = [];
self.onmessage = ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (data instanceof WebAssembly.Module) start(data).catch(reportError);
  else early.push(data);
};

/** Wasm is compiled on first use, so the first picture's code is run while the page lays itself out. */
function warmUp() {
  const lab = Lab.opening();
  const grid = { left: -2, right: 2, bottom: -2, top: 2, columns: 60, rows: 60 };
  for (const query of [
    { type: "score" },
    { type: "surface", grid },
    { type: "heatmaps", shown: ["residual", "hessian"], viewport: { resolution: 9 } },
  ] satisfies Query[]) {
    const question = lab.ask(query);
    question.advance(Infinity);
    question.free();
  }
  lab.free();
}

async function start(module: WebAssembly.Module) {
  await init({ module_or_path: module });
  const handle = serve(Lab.opening());
  self.onmessage = ({ data }) => handle(data);
  for (const request of [{ type: "received" } as const, ...early]) handle(request);
  setTimeout(warmUp);
}
