import type { Scene } from "curvature-lab";
import { message } from "../../locales";
import { earlierWork, isReadable, type Saved } from "../../share/autosave";
import { switchTo } from "../../share/switch";
import { closeDialog } from "../../state/dialog";
import { modelName } from "../../state/status";
import { Dialog } from "../../ui/dialog";
import { Says, T } from "../../ui/text";

function description({ scene, time }: Saved) {
  const when = new Date(time).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (!isReadable({ scene })) return message("work.newer", { when });
  const { points, model }: Scene = JSON.parse(scene);
  return message("work.entry", { when, count: points.length, model: modelName(model) });
}

export function EarlierWork() {
  const all = earlierWork();
  return (
    <Dialog title="work.title">
      {all.length === 0 && <T k="work.none" />}
      {all.map((work) => (
        <button
          key={work.slot}
          type="button"
          class="listed"
          onClick={async () => (await switchTo(work)) && closeDialog()}
        >
          <Says message={description(work)} />
        </button>
      ))}
    </Dialog>
  );
}
