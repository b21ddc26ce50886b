// Who races, and with what rates.

import type { Method } from "curvature-lab";
import { newId } from "../../engine/client";
import { message } from "../../locales";
import { act } from "../../state/act";
import { racers, raceSteps } from "../../state/landscape";
import { MAIN_METHODS, METHODS } from "../../state/methods";
import { say } from "../../state/status";
import { Menu } from "../../ui/menu";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";

function toggle(method: Method) {
  racers.value = METHODS.filter((other) => racers.value.includes(other) !== (other === method));
}

export function Racer({ method }: { method: Method }) {
  return (
    <label class="check">
      <input type="checkbox" checked={racers.value.includes(method)} onChange={() => toggle(method)} />
      <Swatch line={`by-${method}`} />
      <T k={`method.${method}`} />
    </label>
  );
}

export function MoreRacers() {
  const others = METHODS.filter((method) => !MAIN_METHODS.includes(method));
  return (
    <Menu class="quiet" label={<T k="race.more" />}>
      {() => others.map((method) => <Racer key={method} method={method} />)}
    </Menu>
  );
}

/** Each rate is tuned for as many steps as the race has. */
async function tuneEach() {
  const [steps, gesture] = [raceSteps.peek(), newId()];
  for (const method of racers.peek()) {
    if (!(await act({ type: "tuneRate", method, steps }, gesture))) return;
  }
  say(message("race.tuned", { steps }));
}

export function TuneEach() {
  return (
    <button type="button" class="quiet" disabled={racers.value.length === 0} onClick={tuneEach}>
      <T k="race.tune" />
    </button>
  );
}
