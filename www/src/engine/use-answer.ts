import type { Answer, Query, Refusal } from "curvature-lab";
import { useLayoutEffect, useState } from "preact/hooks";
import { newId, unwatch, watch } from "./client";

type Answers = { [A in Answer as A["type"]]: A["value"] };
export type AnswerTo<Type extends Query["type"]> = Answers[Type];

export interface Asked<T> {
  /** The latest answer. It stays up while the next is computed. */
  value?: T;
  refusal?: Refusal;
  cancelled?: boolean;
  retry(): void;
}

/** Asks the engine, and again after every change to the scene or, if it is given, of `revision`. */
export function useAnswer<Q extends Query>(
  query: Q | undefined | false,
  revision?: number | string,
): Asked<AnswerTo<Q["type"]>> {
  type Value = AnswerTo<Q["type"]>;
  const [id] = useState(newId);
  const [attempt, setAttempt] = useState(0);
  const [heard, setHeard] = useState<Omit<Asked<Value>, "retry">>({});
  useLayoutEffect(() => {
    if (!query) {
      unwatch(id);
      return setHeard({});
    }
    watch(id, query, revision === undefined, (answer) => {
      if (answer === "cancelled") setHeard({ cancelled: true });
      else setHeard({ value: answer.value?.value as Value, refusal: answer.refusal });
    });
  }, [JSON.stringify(query), attempt, revision]);
  useLayoutEffect(() => () => unwatch(id), []);
  const retry = () => {
    setHeard({});
    setAttempt(attempt + 1);
  };
  return { ...(query ? heard : {}), retry };
}

/** Asks once. Neither a value nor a refusal means that it was cancelled. */
export function askOnce<Q extends Query>(query: Q) {
  const id = newId();
  return new Promise<Pick<Asked<AnswerTo<Q["type"]>>, "value" | "refusal">>((resolve) =>
    watch(id, query, false, (answer) => {
      unwatch(id);
      resolve(
        answer === "cancelled"
          ? {}
          : { value: answer.value?.value as AnswerTo<Q["type"]>, refusal: answer.refusal },
      );
    }),
  );
}
