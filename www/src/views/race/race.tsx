import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { act, actAll } from "../../state/act";
import { problemOf, racers, raceSteps, stretch, trial } from "../../state/landscape";
import { MATRIX_FREE } from "../../state/methods";
import { spotlight } from "../../state/selection";
import { decades, Select } from "../../ui/fields";
import { Key, type Line } from "../../ui/key";
import { useLend } from "../../ui/lend";
import { T } from "../../ui/text";
import { Pending } from "../parts/pending";
import { Slider } from "../parts/slider";
import { plotGrid } from "../plot/grid";
import { Course } from "./course";
import { Results } from "./results";
import { entrants, ManyStarts, runKurita, useTrials } from "./trials";

function Stretch() {
  const { alpha, optimiser } = summary.value;
  // A prior and damping are both in the weights' units, so they spoil the invariance.
  const spoilt = stretch.value !== 1 && (alpha !== 0 || optimiser.damping !== 0);
  return (
    <div class="row wrap">
      <Slider
        label="race.stretch"
        stops={decades(0, 3)}
        value={stretch.value}
        set={(value) => (stretch.value = value)}
      />
      {spoilt && (
        <button
          type="button"
          class="remedy"
          onClick={() =>
            actAll([
              { type: "setOptimiser", damping: 0 },
              { type: "setAlpha", alpha: 0 },
            ])
          }
        >
          <T k="race.noPrior" />
        </button>
      )}
    </div>
  );
}

export function Race() {
  const scene = summary.value;
  const plan = {
    entrants: entrants(),
    steps: raceSteps.value,
    stretch: scene.canStretch ? stretch.value : 1,
  };
  const basis = [...problemOf(scene), scene.stamps.start, scene.seed, scene.rates];
  const race = useAnswer({ type: "race", plan }, basis);
  const plain = useAnswer(plan.stretch !== 1 && { type: "race", plan: { ...plan, stretch: 1 } }, basis);
  const trials = useTrials(plan.stretch);
  const runners = race.value ?? [];
  const unstretched = (race.query?.plan.stretch !== 1 && plain.stale === race.stale && plain.value) || [];

  const weights = runners.map((runner) => runner.weights);
  const ends = useAnswer(!race.stale && { type: "boundaries", weights, grid: plotGrid.value });
  const ghosts = ends.value?.map((boundary, place) => ({ line: `by-${runners[place]?.method}`, boundary }));
  useLend(spotlight, { ghosts: ghosts?.toReversed() }, {}, [ends.value]);
  // The table below names every line too, and a long key would take the charts' room.
  const named = runners.length <= 3 ? runners : [];
  const lines = named.map(({ method }): Line => [`by-${method}`, `method.${method}`]);
  if (unstretched.length > 0) lines.push(["former by-gradient", "race.former"]);
  return (
    <div class="race column">
      <div class="row wrap">
        <Select
          name={t("race.limit")}
          value={raceSteps.value}
          options={[10, 20, 50, 200, 2000].map((steps) => [steps, t("race.upTo", { steps })])}
          set={(steps) => (raceSteps.value = steps)}
        />
        <button type="button" onClick={() => act({ type: "redraw" })}>
          <T k="race.another" />
        </button>
        <span class="spacer" />
        <ManyStarts />
        <button type="button" onClick={runKurita}>
          <T k="race.kurita" />
        </button>
      </div>
      {scene.canStretch && <Stretch />}
      <div class="column figure" data-stale={race.stale}>
        <div class="charts">
          {runners.length > 0 && <Course runners={runners} unstretched={unstretched} by="steps" />}
          {runners.length > 0 && <Course runners={runners} unstretched={[]} by="time" />}
          <Pending asked={race}>
            <button type="button" onClick={() => (racers.value = MATRIX_FREE)}>
              <T k="race.matrixFree" />
            </button>
          </Pending>
        </div>
        <Key lines={lines} />
      </div>
      <Results race={race} trials={trial.value && trials} />
    </div>
  );
}
