import type { Runner, Tally, TrialPlan } from "curvature-lab";
import type { Asked } from "../../engine/use-answer";
import { message, t } from "../../locales";
import { score, setting } from "../../locales/format";
import { racers } from "../../state/landscape";
import { MAIN_METHODS, METHODS } from "../../state/methods";
import { explainRefusal } from "../../state/refusals";
import { both } from "../../state/status";
import { Says, T } from "../../ui/text";
import { MoreRacers, Racer, TuneEach } from "./racers";

type Trials = Asked<Tally[], { plan: TrialPlan }>;

function ending({ outcome, fell, logPosteriors }: Runner) {
  return t(outcome === "moved" && fell ? "ending.fell" : `ending.${outcome}`, {
    steps: logPosteriors.length - 1,
  });
}

/** What the tallies count. It comes from the question that they answer. */
function conditions({ query, refusal }: Trials) {
  if (refusal) return explainRefusal(refusal);
  if (!query) return message("app.working");
  const { starts, steps, goal, stretch = 1, uniform } = query.plan;
  const told = message(uniform ? "race.talliedKurita" : "race.tallied", {
    starts,
    steps,
    goal: message(`goal.${goal}`),
  });
  return both(told, stretch !== 1 && message("race.stretched", { stretch: setting(stretch) }));
}

/** The choice of methods, with how each one did. */
export function Results({ race, trials }: { race: Asked<Runner[]>; trials?: Trials }) {
  const listed = METHODS.filter((method) => MAIN_METHODS.includes(method) || racers.value.includes(method));
  const heads = [
    "race.method",
    "race.rate",
    "race.ending",
    "race.score",
    ...(trials ? (["race.solved", "race.median"] as const) : []),
  ] as const;
  return (
    <table class="results">
      {trials && (
        <caption class="hint" data-stale={trials.stale}>
          <Says message={conditions(trials)} />
        </caption>
      )}
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head} scope="col">
              <T k={head} />
              {head === "race.method" && <MoreRacers />}
              {head === "race.rate" && <TuneEach />}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {listed.map((method) => {
          const runner = race.value?.find((one) => one.method === method);
          const tally = trials?.value?.find((one) => one.method === method);
          return (
            <tr key={method}>
              <th scope="row">
                <Racer method={method} />
              </th>
              <td data-stale={race.stale}>{runner && setting(runner.rate)}</td>
              <td data-stale={race.stale}>{runner && ending(runner)}</td>
              <td data-stale={race.stale}>{runner && score(runner.logPosteriors.at(-1) ?? 0)}</td>
              {trials && (
                <>
                  <td data-stale={trials.stale}>
                    {tally && `${tally.solved} / ${trials.query?.plan.starts}`}
                  </td>
                  <td data-stale={trials.stale}>{tally && (tally.median?.toLocaleString("en") ?? "–")}</td>
                </>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
