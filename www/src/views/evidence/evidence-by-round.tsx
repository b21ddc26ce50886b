// The log evidence after each round of learning α.

import { summary } from "../../engine/client";
import { t } from "../../locales";
import { score } from "../../locales/format";
import { roundCounts } from "../../state/rounds";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";

/** Beyond this many rounds, their dots would merge. */
const MOST_DOTS = 12;

/** One value has no course to draw, so it is written out. */
function LoneValue({ value }: { value?: number }) {
  return (
    <div class="lone-value">
      <T k="evidence.name" />
      {value !== undefined && <strong>{score(value)}</strong>}
      <span class="hint">
        <T k={value === undefined ? "alpha.noRound" : "alpha.oneRound"} />
      </span>
    </div>
  );
}

export function EvidenceByRound() {
  const { logEvidences } = summary.value;
  const counts = roundCounts(summary.value);
  if (counts.length < 2) return <LoneValue value={logEvidences[0]} />;
  return (
    <Chart
      label={t("alpha.course")}
      x={{ name: t("alpha.rounds"), values: [0, 5, ...counts], whole: true }}
      y={{ name: t("evidence.name"), values: logEvidences }}
    >
      {(scales) => {
        const line = linePath(scales, counts, logEvidences);
        return (
          <>
            <path class="series" d={line} />
            {counts.length <= MOST_DOTS && <path class="series round-dots" d={line.replaceAll("L", "M")} />}
          </>
        );
      }}
    </Chart>
  );
}
