// The race from many starts.

import { signal } from "@preact/signals";
import type { Goal, TrialPlan } from "curvature-lab";
import { useState } from "preact/hooks";
import { call, summary } from "../../engine/client";
import { message, t } from "../../locales";
import { act } from "../../state/act";
import { racers, raceSteps, trial } from "../../state/landscape";
import { say } from "../../state/status";
import { Select, Slider } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";

/** The chosen methods with the scene's settings, unless the experiment in hand gave them their own. */
export const entrants = () =>
  racers.value.map(
    (method) =>
      trial.value?.entrants.find((entrant) => entrant.method === method) ?? {
        ...summary.value.optimiser,
        memory: undefined,
        method,
      },
  );

/** Counts the races begun, so that the same plan can be run again. */
export const attempts = signal(0);

function start(plan: TrialPlan) {
  trial.value = plan;
  attempts.value++;
}

export async function runKurita() {
  const { value } = await call("kuritaExperiment");
  if (!value || !(await act({ type: "open", json: JSON.stringify(value.scene) }))) return;
  racers.value = value.plan.entrants.flatMap(({ method }) => method ?? []);
  raceSteps.value = 2000;
  start(value.plan);
  say(message("race.kuritaStory"));
}

const GOALS: Goal[] = ["classified", "converged", "smallError"];

export function ManyStarts() {
  const [settings, setSettings] = useState({ starts: 100, steps: 500, goal: "classified" as Goal });
  const change = (part: Partial<typeof settings>) => setSettings({ ...settings, ...part });
  const go = () => {
    start({ ...settings, entrants: entrants(), uniform: false });
    say(message("race.started", { starts: settings.starts, goal: message(`goal.${settings.goal}`) }));
  };
  return (
    <Menu label={<T k="race.many" />}>
      {(close) => (
        <>
          <Slider
            whole
            label="race.starts"
            stops={[10, 20, 50, 100, 200, 500, 1000]}
            value={settings.starts}
            set={(starts) => change({ starts })}
          />
          <Slider
            whole
            label="race.limit"
            stops={[50, 100, 200, 500, 1000, 2000, 5000]}
            value={settings.steps}
            set={(steps) => change({ steps })}
          />
          <Select
            name={t("race.goal")}
            value={settings.goal}
            options={GOALS.map((goal) => [goal, t("race.goalIs", { goal: message(`goal.${goal}`) })])}
            set={(goal) => change({ goal })}
          />
          <button type="button" class="primary" onClick={() => [go(), close()]}>
            <T k="race.go" />
          </button>
        </>
      )}
    </Menu>
  );
}
