import type { ComponentChildren } from "preact";
import { type Key, t } from "../locales";

/** A region that scrolls, also from the keyboard. */
export function Scroller({ label, children }: { label: Key; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="scroller" tabIndex={0} aria-label={t(label)}>
      {children}
    </section>
  );
}
