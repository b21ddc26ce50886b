import type { Runner } from "curvature-lab";
import { useMemo } from "preact/hooks";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { t } from "../../locales";
import { act, actAll, revision } from "../../state/act";
import { raceSteps, stretch, trial } from "../../state/landscape";
import { spotlight } from "../../state/selection";
import { counting, decades, Select, Slider } from "../../ui/fields";
import { useLend } from "../../ui/lend";
import { Pending } from "../../ui/pending";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";
import { plotGrid } from "../plot/grid";
import { Results } from "./results";
import { attempts, entrants, ManyStarts, runKurita } from "./trials";

function Course({
  runners,
  unstretched,
  by,
}: {
  runners: Runner[];
  unstretched: Runner[];
  by: "steps" | "time";
}) {
  const along = ({ logPosteriors, milliseconds }: Runner) =>
    counting(0, logPosteriors.length - 1).map(
      (step) => step * (by === "time" ? milliseconds / Math.max(1, logPosteriors.length - 1) : 1),
    );
  const ends = runners.map((runner) => along(runner).at(-1) ?? 0);
  // A wild step must not flatten every other curve.
  const floor = 3 * (runners[0]?.logPosteriors[0] ?? 0);
  const values = [...runners, ...unstretched]
    .flatMap((runner) => [...runner.logPosteriors])
    .filter((value) => value >= floor);
  const log = runners.some((runner) => runner.logPosteriors.length > 250);
  const x = {
    name: t(`race.${by}`),
    values: log ? runners.flatMap(along) : [0, ...ends],
    whole: by === "steps",
    log,
  };
  return (
    <Chart label={t(`race.by.${by}`)} x={x} y={{ name: t("race.score"), values }}>
      {(scales) =>
        [unstretched, runners].map((some) =>
          some.toReversed().map((runner) => (
            <path
              key={runner.method}
              class={`series by-${runner.method} ${some === runners ? "" : "former"}`}
              d={linePath(
                scales,
                along(runner).map((at, i, all) => (log && i === 0 ? (all[1] ?? 1) : at)),
                runner.logPosteriors,
              )}
            />
          )),
        )
      }
    </Chart>
  );
}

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
      {stretch.value !== 1 && !spoilt && (
        <span class="hint">
          <T k="race.former" />
        </span>
      )}
    </div>
  );
}

export function Race() {
  const linear = summary.value.model.kind === "linear";
  const grid = useMemo(() => plotGrid.peek(), [revision.value, plotGrid.value.columns, plotGrid.value.rows]);
  const plan = { entrants: entrants(), steps: raceSteps.value, stretch: linear ? stretch.value : 1, grid };
  const race = useAnswer({ type: "race", plan }, revision.value);
  const unstretched =
    useAnswer(plan.stretch !== 1 && { type: "race", plan: { ...plan, stretch: 1 } }, revision.value).value ??
    [];
  const trials = useAnswer(trial.value && { type: "trials", plan: trial.value }, attempts.value);
  const runners = race.value ?? [];
  const ghosts = runners.toReversed().map(({ method, boundary }) => ({ line: `by-${method}`, boundary }));
  useLend(spotlight, { ghosts }, {}, [race.value]);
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
      {linear && <Stretch />}
      <div class="charts figure">
        {runners.length > 0 && <Course runners={runners} unstretched={unstretched} by="steps" />}
        {runners.length > 0 && <Course runners={runners} unstretched={[]} by="time" />}
        <Pending asked={trials.refusal ? trials : race} />
      </div>
      <Results
        runners={runners}
        tallies={trial.value && !trials.cancelled ? (trials.value ?? []) : undefined}
        starts={trial.value?.starts ?? 0}
      />
    </div>
  );
}
