// The page's side of the worker: commands go in, and signals come out.

import { batch, computed, signal } from "@preact/signals";
import type { Command, Report, Summary } from "curvature-lab";
import type {
  Activity,
  Asking,
  Frame,
  Heard,
  Refitting,
  Request,
  RunNews,
  RunPlan,
  Settled,
} from "./protocol";
import { isEssential } from "./queries";
import type { Calls } from "./worker/calls";
import EngineWorker from "./worker/main?worker&inline";

/** Absent until the worker has sent its first frame. */
export const latest = signal<Summary>();
export const activity = signal<Activity>({ running: false, pending: true });
export const runNews = signal<RunNews>();
/** True while anything that was asked for has yet to be shown. */
export const busy = signal(true);

/** The scene as the controls see it. Views are drawn only once the worker has sent it. */
export const summary = computed(() => latest.value as Summary);

function setupOf(scene: Summary) {
  const { points, heldOut, vectors, stamps, seed, sparse, ...rest } = scene;
  const { frames, logPosteriors, logEvidences, rounds, cursor, ...setup } = rest;
  return { ...setup, count: points.length / 3 };
}

const setupText = computed(() => JSON.stringify(setupOf(summary.value)));

/** The part that a drag or a step leaves alone, so that the controls are not drawn again for those. */
export const setup = computed<ReturnType<typeof setupOf>>(() => JSON.parse(setupText.value));

/** Set each time the worker dies: with `final`, it has not been started again. */
export const failure = signal<{ final: boolean }>();

/**
 * Hears how a request ended. Replies are heard in order and before anything is drawn, so the rest
 * of the page can be kept in step with the scene. "dropped" means that it was never carried out.
 */
export type Listener<T> = (result: Settled<T> | "dropped") => void;

interface Watcher {
  asking: Asking;
  /** "awaited" means that the last answer is out of date, and another is on its way. */
  hear(news: Heard | "awaited"): void;
  /** Set while the worker has not been given the question. */
  held?: boolean;
}

const waiting = new Map<number, { request: Request; listener: Listener<never> }>();
const watchers = new Map<number, Watcher>();
let lastId = 0;
let sent = 0;
let deaths: number[] = [];
let worker: Worker | undefined;

export const newId = () => ++lastId;

function post(request: Request) {
  worker?.postMessage(request);
  sent++;
  busy.value = true;
}

/** Call this once, before anything is asked of the engine. */
export function startEngine() {
  worker = startWorker();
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
    for (const id of frame.awaited) watchers.get(id)?.hear("awaited");
    for (const [id, answer] of frame.answers) watchers.get(id)?.hear(answer);
    for (const [id, result] of frame.replies) {
      waiting.get(id)?.listener(result as Settled<never>);
      waiting.delete(id);
    }
    if (frame.run) runNews.value = frame.run;
    activity.value = frame.activity;
  });
  // Once the views have drawn this frame, and asked whatever it makes them ask.
  setTimeout(() => {
    if (target !== worker) return;
    busy.value = frame.activity.pending || frame.heard < sent;
    worker?.postMessage({ type: "received" } satisfies Request);
  });
}

/** A trap, or no memory left. A new worker takes over, unless that keeps happening. */
function recover(event: ErrorEvent) {
  event.preventDefault();
  worker?.terminate();
  deaths = [...deaths.filter((time) => time > performance.now() - 20_000), performance.now()];
  const final = deaths.length > 3;
  [worker, sent] = [final ? undefined : startWorker(), 0];
  const dropped = [...waiting.values()];
  waiting.clear();
  for (const { listener } of dropped) listener("dropped");
  // Whoever hears this gives the new worker the scene, ahead of the questions about it.
  failure.value = { final };
  for (const [id, watcher] of watchers) {
    // A query may have been the cause, so the second time most wait for the user's next action.
    watcher.held = deaths.length > 1 && !isEssential(watcher.asking.query);
    if (watcher.held) watcher.hear(watcher.asking);
    else post({ type: "watch", id, ...watcher.asking });
  }
}

function ask<T>(request: Request & { id: number }, listener: Listener<T>) {
  waiting.set(request.id, { request, listener });
  post(request);
}

/** Whether any command has been sent and not yet heard of. */
export const isActing = () => [...waiting.values()].some(({ request }) => request.type === "act");

function askHeld() {
  for (const [id, { asking, hear, held }] of watchers) {
    if (held && asking.live) watch(id, asking, hear);
  }
}

export function send(command: Command, gesture: number, refit: Refitting, listener: Listener<Report>) {
  ask({ type: "act", id: newId(), command, gesture, refit }, listener);
  askHeld();
}

/** Calls a function once the commands sent so far have ended, and before any later one. */
export function callInTurn<Name extends keyof Calls>(
  name: Name,
  args: Parameters<Calls[Name]>,
  listener: Listener<ReturnType<Calls[Name]>>,
) {
  ask({ type: "call", id: newId(), name, args }, listener);
}

/** If the worker dies first, the caller never hears: the page is saying what happened. */
export function call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
  return new Promise<Settled<ReturnType<Calls[Name]>>>((resolve) =>
    callInTurn(name, args, (result) => result !== "dropped" && resolve(result)),
  );
}

export function run(plan: RunPlan) {
  post({ type: "run", plan });
  askHeld();
}

/** Pauses a run or, if there is none, cancels what is being computed. */
export function stop() {
  post({ type: "stop" });
}

export function watch(id: number, asking: Asking, hear: Watcher["hear"]) {
  watchers.set(id, { asking, hear });
  post({ type: "watch", id, ...asking });
}

export function unwatch(id: number) {
  if (watchers.delete(id)) post({ type: "unwatch", id });
}

/** Makes the present the earliest that Undo can return to. */
export const forgetHistory = () =>
  new Promise((resolve) => send({ type: "forgetHistory" }, newId(), "never", resolve));
