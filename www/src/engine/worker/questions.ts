// Keeps the views' queries answered, a slice at a time.

import type { Lab, Query, Question } from "curvature-lab";
import type { Frame } from "../protocol";
import { settle } from "./settle";

/** During a drag, work younger than this may finish, or a slowish view would never follow. */
const GRACE_MS = 100;

interface Watch {
  query: Query;
  live: boolean;
  due: boolean;
  work?: { question: Question; since: number };
}

export class Questions {
  private watches = new Map<number, Watch>();

  constructor(
    private lab: Lab,
    private answer: Frame["answers"]["set"],
  ) {}

  watch(id: number, query: Query, live: boolean) {
    this.unwatch(id);
    this.watches.set(id, { query, live, due: true });
  }

  unwatch(id: number) {
    const watch = this.watches.get(id);
    if (watch) drop(watch);
    this.watches.delete(id);
  }

  sceneChanged(dragging: boolean) {
    for (const watch of this.watches.values()) {
      if (!watch.live) continue;
      watch.due = true;
      if (watch.work && !(dragging && performance.now() - watch.work.since < GRACE_MS)) drop(watch);
    }
  }

  cancel() {
    for (const [id, watch] of this.pending()) {
      drop(watch);
      watch.due = false;
      this.answer(id, "cancelled");
    }
  }

  pending() {
    return [...this.watches].filter(([, watch]) => watch.due || watch.work);
  }

  /** The work that began first. */
  oldest() {
    const works = this.pending().flatMap(([, watch]) => watch.work ?? []);
    return works.sort((a, b) => a.since - b.since)[0];
  }

  /** Every query gets a turn, so that a long one never starves a quick one. */
  advance(milliseconds: number) {
    const end = performance.now() + milliseconds;
    do {
      for (const [id, watch] of this.pending()) this.turn(id, watch);
    } while (performance.now() < end && this.pending().length > 0);
  }

  private turn(id: number, watch: Watch) {
    const { value, refusal } = settle(() => {
      if (!watch.work) {
        watch.due = false;
        watch.work = { question: this.lab.ask(watch.query), since: performance.now() };
      }
      return watch.work.question.advance(2);
    });
    if (value) this.answer(id, { value });
    if (refusal) this.answer(id, { refusal });
    if (value || refusal) drop(watch);
  }
}

function drop(watch: Watch) {
  watch.work?.question.free();
  watch.work = undefined;
}
