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

const worker = new EngineWorker();
const waiting = new Map<number, (result: Settled<unknown> | "dropped") => void>();
const watchers = new Map<number, (answer: Heard) => void>();
let [lastId, sent] = [0, 0];

export const newId = () => ++lastId;

function post(request: Request) {
  worker.postMessage(request);
  sent++;
  busy.value = true;
}

worker.onmessage = ({ data: frame }: MessageEvent<Frame>) => {
  batch(() => {
    if (frame.summary) latest.value = frame.summary;
    for (const [id, answer] of frame.answers) watchers.get(id)?.(answer);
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
    worker.postMessage({ type: "received" } satisfies Request);
  });
};

function ask<T>(request: Request & { id: number }) {
  post(request);
  return new Promise<Settled<T> | "dropped">((resolve) => waiting.set(request.id, resolve as () => void));
}

export function send(command: Command, gesture: number, refit?: Command) {
  return ask<Report>({ type: "act", id: newId(), command, gesture, refit });
}

export function call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
  return ask({ type: "call", id: newId(), name, args }) as Promise<Settled<ReturnType<Calls[Name]>>>;
}

export function run(plan: RunPlan) {
  post({ type: "run", plan });
}

/** Pauses a run or, if there is none, cancels what is being computed. */
export function stop() {
  post({ type: "stop" });
}

export function watch(id: number, query: Query, live: boolean, hear: (answer: Heard) => void) {
  watchers.set(id, hear);
  post({ type: "watch", id, query, live });
}

export function unwatch(id: number) {
  if (watchers.delete(id)) post({ type: "unwatch", id });
}

/** Makes the present the earliest that Undo can return to. */
export const forgetHistory = () => send({ type: "forgetHistory" }, newId());
