import type { Method, Runner, Tally } from "curvature-lab";
import { t } from "../../locales";
import { racers } from "../../state/landscape";
import { score } from "../../ui/format";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { METHODS } from "../controls/methods";

function toggle(method: Method) {
  racers.value = METHODS.filter((other) => racers.value.includes(other) !== (other === method));
}

/** The choice of methods, with how each one did. */
export function Results({
  runners,
  tallies,
  starts,
}: {
  runners: Runner[];
  tallies?: Tally[];
  starts: number;
}) {
  const heads = [
    "race.method",
    "race.ending",
    "race.score",
    ...(tallies ? (["race.solved", "race.median"] as const) : []),
  ] as const;
  return (
    <table class="results">
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head} scope="col">
              <T k={head} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {METHODS.map((method) => {
          const [runner, tally] = [
            runners.find((r) => r.method === method),
            tallies?.find((r) => r.method === method),
          ];
          return (
            <tr key={method}>
              <th scope="row">
                <label class="check">
                  <input
                    type="checkbox"
                    checked={racers.value.includes(method)}
                    onChange={() => toggle(method)}
                  />
                  <Swatch line={`by-${method}`} />
                  <T k={`method.${method}`} />
                </label>
              </th>
              <td>{runner && t(`ending.${runner.outcome}`, { steps: runner.logPosteriors.length - 1 })}</td>
              <td>{runner && score(runner.logPosteriors.at(-1) ?? 0)}</td>
              {tallies && <td>{tally && `${tally.solved} / ${starts}`}</td>}
              {tallies && <td>{tally && (tally.median?.toLocaleString("en") ?? "–")}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
