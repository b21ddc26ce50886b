// Equation 228 as an experiment: the controls and the plot of the error.

import { signal } from "@preact/signals";
import type { Resampling } from "curvature-lab";
import { useEffect } from "preact/hooks";
import { summary } from "../../engine/client";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { comparison, draws } from "../../state/comparison";
import { reducedMotion } from "../../state/preferences";
import { spotlight } from "../../state/selection";
import { useLend } from "../../ui/lend";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";
import { CommandButton } from "../parts/command-button";

const MOST_DRAWS = 100_000;
/** The draws grow towards this a few at a time, so that the settling can be watched. */
const wanted = signal(1);

function drawLabels(more: number) {
  wanted.value = Math.min(MOST_DRAWS, Math.max(wanted.value, draws.value) + more);
}

export function restartDraws(count = 1) {
  draws.value = count;
  wanted.value = count;
}

function ErrorChart({ errors }: { errors: Float64Array }) {
  const [counts, sizes] = [0, 1].map((part) => errors.filter((_, i) => i % 2 === part)) as [
    Float64Array,
    Float64Array,
  ];
  const y = { name: t("draws.error"), values: sizes, log: true };
  return (
    <Chart
      label={t("draws.chart")}
      x={{ name: t("draws.axis"), values: [1, 10, ...counts], log: true }}
      y={y}
    >
      {(scales) => (
        <path
          class="series"
          d={linePath(
            scales,
            counts,
            [...sizes].map((size) => size || undefined),
          )}
        />
      )}
    </Chart>
  );
}

export function Experiment({
  resampling: { errors, changed },
  stale,
}: {
  resampling: Resampling;
  stale: boolean;
}) {
  const [shown = 1, error = 0] = errors.slice(-2);
  useLend(spotlight, { redrawn: changed }, {}, [changed]);
  useEffect(() => {
    if (shown !== draws.value || shown >= wanted.value) return;
    const timer = setTimeout(
      () => (draws.value = Math.min(wanted.value, reducedMotion() ? Infinity : Math.ceil(shown * 1.33))),
      90,
    );
    return () => clearTimeout(timer);
  }, [shown, wanted.value]);
  const { hasResidual, isCurve } = summary.value.nature;
  return (
    <div class="inspector experiment figure" data-stale={stale}>
      <div class="story">
        <p>
          <T k={isCurve ? "draws.heights" : "draws.labels"} draws={shown} changed={changed.length} />{" "}
          <T k={hasResidual ? "draws.settling" : "draws.still"} error={number(100 * error, 2)} />
        </p>
        <div class="row wrap">
          <button type="button" onClick={() => drawLabels(1)}>
            <T k="draws.once" />
          </button>
          <button type="button" onClick={() => drawLabels(1000)}>
            <T k="draws.many" />
          </button>
          <button type="button" onClick={() => (comparison.value = "split")}>
            <T k="draws.mine" />
          </button>
        </div>
      </div>
      {hasResidual ? (
        <ErrorChart errors={errors} />
      ) : (
        <CommandButton
          label="draws.useNetwork"
          command={{ type: "setModel", model: { kind: "network", hidden: 2 } }}
        />
      )}
    </div>
  );
}
