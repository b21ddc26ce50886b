// What the page does and says when its engine stops.

import { failure } from "../engine/client";
import { message } from "../locales";
import { checkpoint } from "../share/autosave";
import { resume, saveFile } from "../share/work";
import { clearSelection } from "../state/selection";
import { say } from "../state/status";
import { T } from "../ui/text";

failure.subscribe(async (failed) => {
  if (!failed || failed.final) return;
  const last = checkpoint.peek();
  if (last) await resume(last.work, last.playing);
  clearSelection();
  say(message("failure.recovered"));
});

export function Failure() {
  const work = checkpoint.value?.work;
  return (
    <div class="notice" role="alert">
      <T k="failure.repeated" />
      {work && (
        <button type="button" class="primary" onClick={() => saveFile(work)}>
          <T k="share.scene" />
        </button>
      )}
    </div>
  );
}
