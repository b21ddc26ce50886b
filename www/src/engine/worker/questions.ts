// Keeps the views' queries answered, a slice at a time.

import type { Lab, Question } from "curvature-lab";
import type { Asking, Heard } from "../protocol";
import { isEssential } from "../queries";
import { settle } from "./settle";

/** During a drag, work younger than this may finish, or a slowish view would never follow. */
const GRACE_MS = 100;

interface Watch {
  asking: Asking;
  due: boolean;
  work?: { question: Question; since: number };
}

export class Questions {
  private watches = new Map<number, Watch>();

  constructor(
    private lab: Lab,
    private answer: (id: number, heard: Heard) => void,
  ) {}

  watch(id: number, asking: Asking) {
    this.unwatch(id);
    this.watches.set(id, { asking, due: true });
  }

  unwatch(id: number) {
    const watch = this.watches.get(id);
    if (watch) drop(watch);
    this.watches.delete(id);
  }

  sceneChanged(dragging: boolean) {
    for (const watch of this.watches.values()) {
      if (!watch.asking.live) continue;
      watch.due = true;
      if (watch.work && !(dragging && performance.now() - watch.work.since < GRACE_MS)) drop(watch);
    }
  }

  cancel() {
    for (const [id, watch] of this.pending()) {
      if (isEssential(watch.asking.query)) continue;
      drop(watch);
      watch.due = false;
      this.answer(id, watch.asking);
    }
  }

  pending() {
    return [...this.watches].filter(([, watch]) => watch.due || watch.work);
  }

  /** The work that is under way. */
  works() {
    return this.pending().flatMap(([, watch]) => watch.work ?? []);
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
        watch.work = { question: this.lab.ask(watch.asking.query), since: performance.now() };
      }
      return watch.work.question.advance(2);
    });
    if (!value && !refusal) return;
    this.answer(id, { ...watch.asking, value, refusal });
    drop(watch);
  }
}

function drop(watch: Watch) {
  watch.work?.question.free();
  watch.work = undefined;
}
