import type { Answer, Query, Refusal } from "curvature-lab";
import { useLayoutEffect, useState } from "preact/hooks";
import { newId, unwatch, watch } from "./client";
import type { Heard } from "./protocol";

type Answers = { [A in Answer as A["type"]]: A["value"] };
export type AnswerTo<Type extends Query["type"]> = Answers[Type];

export interface Asked<T, Q = Query> {
  /** The latest answer. It stays up while the next is computed. */
  value?: T;
  /** What `value` answers, which may not be what is now asked. Its labels come from this. */
  query?: Q;
  refusal?: Refusal;
  cancelled?: boolean;
  /** Whether `value` is for an earlier question or scene. It is then dimmed, and not acted on. */
  stale: boolean;
  retry(): void;
}

const MOST_REMEMBERED = 12;
/** How the latest long questions ended, so that a return to their tab does not ask them again. */
const remembered = new Map<string, Heard>();

function remember(heard: Heard) {
  remembered.delete(heard.key);
  remembered.set(heard.key, heard);
  for (const key of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(key);
}

/**
 * Asks the engine, and again after every change to the scene. A long question gives `basis` instead:
 * all of the scene that its answer depends on. It is asked again only when that changes.
 */
export function useAnswer<const Q extends Query>(
  query: Q | undefined | false,
  basis?: unknown[],
): Asked<AnswerTo<Q["type"]>, Q> {
  const [id] = useState(newId);
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<Heard>();
  const [awaited, setAwaited] = useState(false);
  const [key, live] = [JSON.stringify([query, basis]), basis === undefined];
  useLayoutEffect(() => {
    const known = remembered.get(key);
    if (!query || known) {
      unwatch(id);
      setAwaited(false);
      return setLast(known);
    }
    watch(id, { query, live, key }, (news) => {
      setAwaited(news === "awaited");
      if (news !== "awaited") setLast(news);
    });
  }, [key, attempt]);
  useLayoutEffect(() => {
    if (!live && last?.key === key) remember(last);
  }, [last]);
  useLayoutEffect(() => () => unwatch(id), []);

  const retry = () => {
    remembered.delete(key);
    setLast(undefined);
    setAttempt(attempt + 1);
  };
  if (!query || !last) return { stale: false, retry };
  const stale = awaited || last.key !== key;
  if (last.value)
    return { value: last.value.value as AnswerTo<Q["type"]>, query: last.query as Q, stale, retry };
  // A refusal has no dimmed form, so it is shown only for the question that it refused.
  if (last.key !== key) return { stale: false, retry };
  return { refusal: last.refusal, cancelled: !last.refusal && !awaited, stale: false, retry };
}

/** Asks once. Neither a value nor a refusal means that it was cancelled. */
export function askOnce<Q extends Query>(query: Q) {
  const id = newId();
  return new Promise<Pick<Asked<AnswerTo<Q["type"]>>, "value" | "refusal">>((resolve) =>
    watch(id, { query, live: false, key: "" }, (news) => {
      if (news === "awaited") return;
      unwatch(id);
      resolve({ value: news.value?.value as AnswerTo<Q["type"]>, refusal: news.refusal });
    }),
  );
}
