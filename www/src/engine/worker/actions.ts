// Carries out the user's commands in order and, between them, the steps of a run or a refit.

import { type Command, Lab, type Manner, type Refit, type Report } from "curvature-lab";
import type { Action, RunEnd, RunNews, RunPlan, Settled } from "../protocol";
import { settle } from "./settle";

const REFITS: Record<Refit, Command> = {
  weights: { type: "fit", steps: 2 },
  relevance: { type: "learnRelevance", warm: true },
};
const MOST_REFITS = 500;
const FRAME_MS = 16;

/** What a command sets, whatever it sets it to. */
const target = (command: Command) =>
  [
    command.type,
    Object.keys(command),
    "index" in command && command.index,
    "place" in command && command.place,
  ].join();

interface Queued extends Action {
  manner?: Manner;
}

const wantsRefit = ({ refit, manner }: Queued) =>
  refit === "always" || (refit === "afterEdit" && manner?.edit !== undefined);

interface Listener {
  changed(dragging: boolean): void;
  reply(id: number, result: Settled<Report> | "dropped"): void;
  run(news: RunNews): void;
}

export class Actions {
  private queue: Queued[] = [];
  private run?: RunNews & { nextAt: number; quiet: boolean };
  private lastGesture = -1;
  /** Work that waits for an action, by the action's id. */
  private followers = new Map<number, (() => void)[]>();
  /** The command in progress; `action` is absent if it is a step of the run. */
  current?: { action?: Queued; since: number };

  constructor(
    private lab: Lab,
    private listener: Listener,
  ) {}

  get running() {
    return this.run?.quiet === false;
  }

  /** How long until there is something to do. A run waits for the views to show its last step. */
  wait(viewsReady: boolean) {
    if (this.current || this.queue.length > 0) return 0;
    return this.run && viewsReady ? Math.max(0, this.run.nextAt - performance.now()) : Infinity;
  }

  add(request: Action) {
    // A command that cannot be read has no manner, and is refused when its turn comes.
    const { value: manner } = settle(() => Lab.manner(request.command));
    const action = { ...request, manner };
    const last = this.queue.at(-1);
    if (
      manner?.absolute &&
      last?.gesture === action.gesture &&
      target(last.command) === target(action.command)
    ) {
      this.queue.pop();
      this.reply(last.id, "dropped");
    }
    this.queue.push(action);
    if (!this.current?.action) this.abandon();
    if (!(this.running && manner?.duringRun)) this.endRun("overtaken");
    // A later action must not join the run's place in the history.
    else if (this.run) this.run.plan.gesture = action.gesture;
  }

  /** Does `work` as soon as the actions added so far have ended. */
  afterwards(work: () => void) {
    const last = this.queue.at(-1) ?? this.current?.action;
    if (last) this.followers.set(last.id, [...(this.followers.get(last.id) ?? []), work]);
    else work();
  }

  /** A `quiet` run is a refit: it goes at full speed, and says nothing unless it is refused. */
  start(plan: RunPlan, quiet = false) {
    if (!this.current?.action) this.abandon();
    this.run = { plan, steps: 0, nextAt: 0, quiet };
  }

  stop() {
    for (const action of [this.current?.action, ...this.queue]) {
      if (action) this.reply(action.id, "dropped");
    }
    this.queue = [];
    this.abandon();
    this.endRun("paused");
  }

  advance(milliseconds: number, viewsReady: boolean) {
    const end = performance.now() + milliseconds;
    let mayStep = viewsReady;
    while (this.wait(mayStep) === 0 && performance.now() < end) {
      const action = this.current ? this.current.action : this.queue.shift();
      const work = action ?? this.run?.plan;
      const result = settle(() => {
        if (!this.current && work) this.lab.begin(work.command, work.gesture);
        this.current ??= { action, since: performance.now() };
        return this.lab.advance(end - performance.now());
      });
      const { value, refusal } = result;
      if (value?.changed) {
        this.listener.changed(work?.gesture === this.lastGesture);
        this.lastGesture = work?.gesture ?? -1;
      }
      const ended = value ? { value } : refusal && { refusal };
      if (!ended) return;
      this.current = undefined;
      if (action) this.acted(action, ended);
      else this.stepped(ended);
      mayStep ||= action !== undefined && wantsRefit(action);
    }
    // Unwatched steps go as fast as they can, but the page needs only one frame per refresh.
    if (this.run?.nextAt === 0 && this.run.steps > 0) this.run.nextAt = end + FRAME_MS / 2;
  }

  private reply(id: number, result: Settled<Report> | "dropped") {
    this.listener.reply(id, result);
    for (const work of this.followers.get(id) ?? []) work();
    this.followers.delete(id);
  }

  private acted(action: Queued, result: Settled<Report>) {
    this.reply(action.id, result);
    if (!wantsRefit(action) || !result.value || this.running) return;
    const command = REFITS[result.value.refit];
    this.start({ command, gesture: action.gesture, mostSteps: MOST_REFITS, untilClassified: false }, true);
  }

  private stepped({ value: report, refusal }: Settled<Report>) {
    const { run } = this;
    if (!run) return;
    Object.assign(run, { report, refusal, steps: run.steps + Number(report?.changed ?? 0) });
    if (!report?.unfinished) return this.endRun("outcome");
    if (run.plan.untilClassified && report.mistakes === 0) return this.endRun("classified");
    if (run.steps >= run.plan.mostSteps) return this.endRun("limit");
    if (!this.running) return;
    // Steps that visibly change something are slowed down, the first ones most.
    const { before, after } = report.step ?? { before: 1, after: 0 };
    const visible = Math.abs(after - before) > 2e-3 * (1 + Math.abs(after));
    run.nextAt = visible ? performance.now() + Math.max(FRAME_MS, 1400 / (4 + run.steps)) : 0;
    this.listener.run(run);
  }

  private endRun(end: RunEnd) {
    if (this.run && (this.running || this.run.refusal)) this.listener.run({ ...this.run, end });
    this.run = undefined;
  }

  private abandon() {
    this.lab.cancel();
    this.current = undefined;
  }
}
