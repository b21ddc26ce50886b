import type { Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Lends a shared signal a value for as long as the component is on the page. */
export function useLend<T>(target: Signal<T>, value: T, idle: T, inputs: unknown[]) {
  useLayoutEffect(() => {
    target.value = value;
  }, inputs);
  useLayoutEffect(
    () => () => {
      target.value = idle;
    },
    [],
  );
}
