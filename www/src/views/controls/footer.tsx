import { computed } from "@preact/signals";
import { activity, stop, summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { message } from "../../locales";
import { score } from "../../locales/format";
import { act, fitNow } from "../../state/act";
import { shows } from "../../state/layout";
import { presenting, togglePresenting } from "../../state/preferences";
import { startRun } from "../../state/run";
import { say } from "../../state/status";
import { keepFitted } from "../../state/stepping";
import { Check } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";
import { Methods } from "./methods";
import { StatusLine } from "./status-line";
import { Timeline } from "./timeline";

const running = computed(() => activity.value.running);
const atStart = computed(() => summary.value.cursor === 0);

function setKeepFitted(on: boolean) {
  keepFitted.value = on;
  if (on) fitNow();
  say(message(on ? "did.keepFitted" : "did.stopFitting"));
}

function Score() {
  const { value, stale } = useAnswer({ type: "score" });
  return (
    <div class="score" data-stale={stale}>
      {value && <T k="transport.score" value={score(value.logPosterior)} />}
    </div>
  );
}

export function Footer() {
  return (
    <footer>
      <StatusLine />
      {shows("controls") && (
        <div class="controls">
          <Methods />
          <div class="transport">
            <IconButton icon="dice" label="transport.redraw" onClick={() => act({ type: "redraw" })} />
            <IconButton icon="rewind" label="transport.rewind" onClick={() => act({ type: "rewind" })} />
            <button type="button" disabled={atStart.value} onClick={() => act({ type: "back" })}>
              <T k="transport.back" />
            </button>
            <button type="button" class="primary" onClick={() => act({ type: "step" })}>
              <T k="transport.step" />
            </button>
            <button type="button" class="run" onClick={running.value ? stop : startRun}>
              <T k={running.value ? "transport.pause" : "transport.run"} />
            </button>
          </div>
          <div class="course">
            <Check label="transport.keepFitted" on={keepFitted.value} set={setKeepFitted} />
            <Timeline />
            <Score />
            {presenting.value && <IconButton icon="close" label="present.stop" onClick={togglePresenting} />}
          </div>
        </div>
      )}
    </footer>
  );
}
