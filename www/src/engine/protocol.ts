// The messages between the page and the worker.

import type { Answer, Command, Query, Refusal, Report, Summary } from "curvature-lab";
import type { Calls } from "./worker/calls";

/** Whether a command is followed by fitting, in the same gesture, until there is no more to do. */
export type Refitting = "never" | "afterEdit" | "always";

export interface Action {
  id: number;
  command: Command;
  /** Actions of one gesture are undone together, and a waiting move gives way to the next. */
  gesture: number;
  refit: Refitting;
}

export interface RunPlan {
  command: Command;
  gesture: number;
  mostSteps: number;
  untilClassified: boolean;
}

/** A run is "overtaken" by an action that it cannot carry on through. */
export type RunEnd = "outcome" | "limit" | "classified" | "paused" | "overtaken";

export interface RunNews {
  plan: RunPlan;
  steps: number;
  report?: Report;
  refusal?: Refusal;
  end?: RunEnd;
}

export interface Asking {
  query: Query;
  /** A live query is answered again after every change. */
  live: boolean;
  /** Tells this question from the watcher's earlier ones, whose answers may still be on their way. */
  key: string;
}

/** What became of a question. With neither a value nor a refusal, it was cancelled. */
export type Heard = Asking & { value?: Answer; refusal?: Refusal };

export type Request =
  | ({ type: "act" } & Action)
  | { type: "run"; plan: RunPlan }
  | { type: "stop" }
  | { type: "call"; id: number; name: keyof Calls; args: unknown[] }
  | ({ type: "watch"; id: number } & Asking)
  | { type: "unwatch"; id: number }
  | { type: "received" };

export type Settled<T> = { value: T; refusal?: undefined } | { value?: undefined; refusal: Refusal };

export interface Activity {
  running: boolean;
  /** Anything is waiting to be computed. */
  pending: boolean;
  /** Work that has taken long enough to be worth a progress bar. */
  slow?: { progress?: number };
}

/** Everything that has happened since the last frame. */
export interface Frame {
  summary?: Summary;
  answers: Map<number, Heard>;
  /** The watchers whose answer is still to come. */
  awaited: number[];
  replies: Map<number, Settled<unknown> | "dropped">;
  run?: RunNews;
  activity: Activity;
  /** How many requests the worker has heard. */
  heard: number;
}
