// The race from many starts.

import { signal } from "@preact/signals";
import type { Goal, Method, TrialPlan } from "curvature-lab";
import { useLayoutEffect, useState } from "preact/hooks";
import { call, setup, summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { message, t } from "../../locales";
import { tryOut } from "../../share/switch";
import { racers, raceSteps, trial, trialBasis } from "../../state/landscape";
import { carriedOptimiser, entrant } from "../../state/methods";
import { say } from "../../state/status";
import { Select } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { Slider } from "../parts/slider";

const withSceneSettings = (method: Method) => entrant(setup.value.optimiser, method);

/** The chosen methods with the scene's settings, unless the experiment in hand gave them their own. */
export const entrants = () =>
  racers.value.map(
    (method) => trial.value?.entrants.find((own) => own.method === method) ?? withSceneSettings(method),
  );

/** Counts the races begun, so that one that was cancelled can be run again. */
const attempts = signal(0);

function start(plan: TrialPlan) {
  trial.value = plan;
  attempts.value++;
}

export function useTrials(stretch: number) {
  const plan = trial.value && { ...trial.value, stretch };
  const asked = useAnswer(plan && { type: "trials", plan }, [...trialBasis(summary.value), attempts.value]);
  // Otherwise the view would still hold it, and a reload would start it again.
  useLayoutEffect(() => {
    if (asked.cancelled) trial.value = undefined;
  }, [asked.cancelled]);
  return asked;
}

export async function runKurita() {
  const { value } = await call("kuritaExperiment");
  if (!value) return;
  const json = JSON.stringify({ ...value.scene, optimiser: carriedOptimiser(setup.peek()) });
  const arrived = () => {
    racers.value = value.plan.entrants.flatMap(({ method }) => method ?? []);
    raceSteps.value = 2000;
    start(value.plan);
  };
  if (await tryOut({ type: "open", json }, t("race.kurita"), arrived)) say(message("race.kuritaStory"));
}

const GOALS: Goal[] = ["classified", "converged", "smallError"];

export function ManyStarts() {
  const [chosen, setChosen] = useState({ starts: 100, steps: 500, goal: "classified" as Goal });
  // A curve has no classes to get right.
  const goals = GOALS.filter((goal) => goal !== "classified" || !setup.value.nature.isCurve);
  const settings = { ...chosen, goal: goals.includes(chosen.goal) ? chosen.goal : "converged" };
  const change = (part: Partial<typeof chosen>) => setChosen({ ...chosen, ...part });
  const go = () => {
    start({ ...settings, entrants: racers.value.map(withSceneSettings), uniform: false });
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
            options={goals.map((goal) => [goal, t("race.goalIs", { goal: message(`goal.${goal}`) })])}
            set={(goal) => change({ goal })}
          />
          <button
            type="button"
            class="primary"
            disabled={racers.value.length === 0}
            onClick={() => [go(), close()]}
          >
            <T k="race.go" />
          </button>
        </>
      )}
    </Menu>
  );
}
