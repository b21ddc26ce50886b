import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { T } from "./text";

/** Keeps a fault in one panel from blanking the page, which a saved view would then do on every reload. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [fault, retry] = useErrorBoundary((error) => reportError(error));
  if (!fault) return children;
  return (
    <div class="notice">
      <T k="app.fault" />
      <button type="button" onClick={retry}>
        <T k="app.again" />
      </button>
    </div>
  );
}
