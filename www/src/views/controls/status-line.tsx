import { activity, stop } from "../../engine/client";
import { message, t } from "../../locales";
import { say, status } from "../../state/status";
import { Says, T } from "../../ui/text";

function cancel() {
  stop();
  say(message("did.cancel"));
}

function Progress() {
  const { slow } = activity.value;
  if (!slow) return null;
  return (
    <span class="progress">
      <progress key={slow.progress === undefined} aria-label={t("app.working")} value={slow.progress} />
      <button type="button" onClick={cancel}>
        <T k="app.cancel" />
      </button>
    </span>
  );
}

export function StatusLine() {
  const { message, remedies = [], refused } = status.value;
  return (
    <div class={`status-line ${refused ? "refused" : ""}`}>
      <p role="status">
        <Says message={message} />
      </p>
      {remedies.map((remedy) => (
        <button key={remedy.label.key} type="button" class="remedy" onClick={remedy.apply}>
          <Says message={remedy.label} />
        </button>
      ))}
      <Progress />
    </div>
  );
}
