import type { ComponentChildren } from "preact";
import { h } from "preact";
import { useMemo } from "preact/hooks";

/**
 * Draws a component again only when its `inputs`, or the signals that it reads, change.
 * preact/compat has one too, but importing that turns every onChange into onInput.
 */
export function memo<Props extends object>(
  draw: (props: Props) => ComponentChildren,
  inputs: (props: Props) => unknown[] = Object.values,
) {
  return (props: Props) => useMemo(() => h(draw, props), inputs(props));
}
