import type { ComponentChildren } from "preact";
import type { Asked } from "../../engine/use-answer";
import { explainRefusal } from "../../state/refusals";
import { Says, T } from "../../ui/text";

/** Stands in for a view that has no answer, and says why. `children` are remedies for a refusal. */
export function Pending({ asked, children }: { asked: Asked<unknown>; children?: ComponentChildren }) {
  if (asked.value !== undefined) return null;
  if (asked.refusal) {
    return (
      <div class="notice">
        <Says message={explainRefusal(asked.refusal)} />
        {children}
      </div>
    );
  }
  if (!asked.cancelled) {
    return (
      <div class="notice late">
        <T k="app.working" />
      </div>
    );
  }
  return (
    <div class="notice">
      <T k="app.cancelled" />
      <button type="button" onClick={asked.retry}>
        <T k="app.retry" />
      </button>
    </div>
  );
}
