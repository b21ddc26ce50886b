import type { Refusal } from "curvature-lab";
import type { Settled } from "../protocol";

/** A refusal is an ordinary result. Anything else is a fault, and is left to end the worker. */
export function settle<T>(work: () => T): Settled<T> {
  try {
    return { value: work() };
  } catch (error) {
    const { refusal } = error as { refusal?: Refusal };
    if (!refusal) throw error;
    return { refusal };
  }
}
