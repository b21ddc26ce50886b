// What the page says when its engine stops.

import { effect } from "@preact/signals";
import { checkpoint, failure } from "../engine/client";
import { message } from "../locales";
import { download } from "../share/download";
import { clearSelection } from "../state/selection";
import { say } from "../state/status";
import { T } from "../ui/text";

effect(() => {
  if (failure.value?.final !== false) return;
  clearSelection();
  say(message("failure.recovered"));
});

export function Failure() {
  return (
    <div class="notice" role="alert">
      <T k="failure.repeated" />
      {checkpoint.scene && (
        <button type="button" class="primary" onClick={() => download("scene.json", checkpoint.scene)}>
          <T k="share.scene" />
        </button>
      )}
    </div>
  );
}
