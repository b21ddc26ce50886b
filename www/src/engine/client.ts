// The page's side of the worker: commands go in, and signals come out.

import { batch, computed, signal } from "@preact/signals";
import type { Command, Query, Report, Summary } from "curvature-lab";
import type { Activity, Frame, Request, RunNews, RunPlan, Settled } from "./protocol";
import type { Calls } from "./worker/calls";
import EngineWorker from "./worker/main?worker&inline";

export type Heard = Frame["answers"] extends Map<number, infer T> ? T : never;

const latest = signal<Summary>();
export const activity = signal<Activity>({ running: false, pending: true });
export const runNews = signal<RunNews>();
/** True while anything that was asked for has yet to be shown. */
export const busy = signal(true);

/** The scene as the controls see it. Views are drawn only once the worker has sent it. */
export const summary = computed(() => latest.value as Summary);

const setupText = computed(() => {
  const { points, classes, axes, model, alpha, optimiser, outputs, activeWeights, canUndo, canRedo } =
    summary.value;
  const settings = { ...optimiser, memory: undefined };
  return JSON.stringify({
    count: points.length / 3,
    classes,
    axes,
    model,
    alpha,
    optimiser: settings,
    outputs,
    activeWeights,
    canUndo,
    canRedo,
  });
});
type Setup = Pick<
  Summary,
  "classes" | "axes" | "model" | "alpha" | "optimiser" | "outputs" | "activeWeights" | "canUndo" | "canRedo"
>;

/** The part that a drag or a step leaves alone, so that the controls are not drawn again for those. */
export const setup = computed<Setup & { count: number }>(() => JSON.parse(setupText.value));

/** Set each time the worker dies: with `final`, it has not been started again. */
export const failure = signal<{ final: boolean }>();

const waiting = new Map<number, (result: Settled<unknown> | "dropped") => void>();
const watchers = new Map<number, { request: Request; hear(answer: Heard): void }>();
let [lastId, sent, deaths] = [0, 0, [] as number[]];
let worker: Worker | undefined = startWorker();
/** The text of the scene that a new worker would carry on from. */
export const checkpoint = { scene: "" };

export const newId = () => ++lastId;

function post(request: Request) {
  worker?.postMessage(request);
  sent++;
  busy.value = true;
}

function startWorker() {
  const started = Object.assign(new EngineWorker(), { onmessage: receive, onerror: recover });
  // If the engine does not compile, the loader says so.
  engineModule.then(
    (module) => started.postMessage(module),
    () => {},
  );
  return started;
}

function receive({ data: frame, target }: MessageEvent<Frame>) {
  batch(() => {
    if (frame.summary) latest.value = frame.summary;
    for (const [id, answer] of frame.answers) watchers.get(id)?.hear(answer);
    for (const [id, result] of frame.replies) {
      waiting.get(id)?.(result);
      waiting.delete(id);
    }
    if (frame.run) runNews.value = frame.run;
    activity.value = frame.activity;
  });
  // Once the views have drawn this frame, and asked whatever it makes them ask.
  setTimeout(() => {
    busy.value = frame.activity.pending || frame.heard < sent;
    (target as Worker).postMessage({ type: "received" } satisfies Request);
  });
}

/** A trap, or no memory left. A new worker takes over, unless that keeps happening. */
function recover(event: ErrorEvent) {
  event.preventDefault();
  worker?.terminate();
  deaths = [...deaths.filter((time) => time > performance.now() - 20_000), performance.now()];
  const final = deaths.length > 3;
  [worker, sent] = [final ? undefined : startWorker(), 0];
  for (const resolve of waiting.values()) resolve("dropped");
  waiting.clear();
  failure.value = { final };
  if (checkpoint.scene) send({ type: "open", json: checkpoint.scene }, newId()).then(forgetHistory);
  // A query may have been the cause, so the second time none is asked again unprompted.
  for (const { request, hear } of watchers.values()) {
    if (deaths.length < 2 || (request.type === "watch" && request.query.type === "surface")) post(request);
    else hear("cancelled");
  }
}

function ask<T>(request: Request & { id: number }) {
  post(request);
  return new Promise<Settled<T> | "dropped">((resolve) => waiting.set(request.id, resolve as () => void));
}

export function send(command: Command, gesture: number, refit?: Command) {
  return ask<Report>({ type: "act", id: newId(), command, gesture, refit });
}

/** If the worker dies first, the caller never hears: the page is saying what happened. */
export async function call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
  const result = await ask<ReturnType<Calls[Name]>>({ type: "call", id: newId(), name, args });
  return result === "dropped" ? new Promise<never>(() => {}) : result;
}

export function run(plan: RunPlan) {
  post({ type: "run", plan });
}

/** Pauses a run or, if there is none, cancels what is being computed. */
export function stop() {
  post({ type: "stop" });
}

export function watch(id: number, query: Query, live: boolean, hear: (answer: Heard) => void) {
  const request = { type: "watch", id, query, live } as const;
  watchers.set(id, { request, hear });
  post(request);
}

export function unwatch(id: number) {
  if (watchers.delete(id)) post({ type: "unwatch", id });
}

/** Makes the present the earliest that Undo can return to. */
export const forgetHistory = () => send({ type: "forgetHistory" }, newId());
