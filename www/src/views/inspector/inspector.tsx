// Below the heatmaps: the equation behind whatever is selected.

import { signal } from "@preact/signals";
import type { Entry, Inspection } from "curvature-lab";
import { useEffect } from "preact/hooks";
import { setup, summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { message } from "../../locales";
import { number } from "../../locales/format";
import { comparison } from "../../state/comparison";
import { selectedEntry, selectedPoint } from "../../state/selection";
import { Equation } from "../../ui/equation";
import { Says, T, Tex } from "../../ui/text";
import { Verdict } from "../parts/verdict";
import { Bars } from "./bars";
import { entryTex, OVERVIEW, ownTex } from "./equations";
import { rowTex } from "./notation";
import { WeightEditor } from "./weight-editor";

function caption({ entry: { matrix }, number, summands }: Inspection) {
  const empty = summands.length === 0 && (matrix === "residual" || matrix === "unitwise-fisher");
  // PRML's equations hold the prior already; Kurita's are for the likelihood alone.
  const added = summands.some(({ role }) => role === "prior") && !number.startsWith("7.");
  const prior = added ? message("inspect.withPrior") : "";
  return message(empty ? `inspect.${matrix}.zero` : `inspect.${matrix ?? "gradient"}`, { number, prior });
}

function EntryView({
  entry: { weight, ...entry },
  point,
}: {
  entry: Entry & { weight?: boolean };
  point?: number;
}) {
  const { value: inspection, stale } = useAnswer({ type: "inspect", entry, point });
  if (!inspection) return null;
  const { own, check } = inspection;
  return (
    <div class="inspection" data-stale={stale}>
      <div class="heading">
        {weight ? (
          <WeightEditor key={inspection.entry.row} place={inspection.entry.row} value={inspection.weight} />
        ) : (
          <Says message={caption(inspection)} />
        )}
        {check && <Verdict check={check} />}
      </div>
      <Equation tex={entryTex(inspection)} oneLine />
      {own && (
        <div class="own-term">
          <T k="inspect.own" number={own[0] + 1} />
          <Equation tex={ownTex(inspection)} oneLine />
        </div>
      )}
      <Bars inspection={inspection} />
    </div>
  );
}

function PointView({ point }: { point: number }) {
  const { value: row, query, stale } = useAnswer({ type: "pointRow", point });
  if (!row || !query) return null;
  return (
    <div class="inspection" data-stale={stale}>
      <div class="heading">
        <T k="inspect.point" number={query.point + 1} />
      </div>
      <dl class="point-row" tabIndex={0}>
        {row.map(({ quantity, values, count }) => (
          <div key={quantity}>
            <dt>
              <Tex tex={`${rowTex(quantity, summary.value)}=`} />
            </dt>
            <dd>
              {count === 1
                ? number(values[0] ?? 0)
                : `(${[...values].map((x) => number(x)).join(", ")}${count > values.length ? ", …" : ""})`}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Overview() {
  const { model, outputs } = setup.value;
  const family = model.kind === "network" ? "network" : "basis";
  const subject = comparison.value === "fishers" ? "fishers" : family;
  return (
    <>
      <div class="heading">
        <T k={subject === "basis" && outputs > 1 ? "inspect.blocks" : `inspect.${subject}`} />
      </div>
      <Equation tex={OVERVIEW[subject]} oneLine />
      <p class="invitation">
        <T k="inspect.invitation" />
      </p>
    </>
  );
}

const painted = signal(false);

export function Inspector({ ready }: { ready: boolean }) {
  const [entry, point] = [selectedEntry.value, selectedPoint.value];
  // Typesetting waits until the first picture has been painted.
  useEffect(() => void setTimeout(() => (painted.value ||= ready)), [ready]);
  if (!painted.value) return <div class="inspector" />;
  return (
    <div class="inspector figure">
      {entry ? (
        <EntryView entry={entry} point={point} />
      ) : point === undefined ? (
        <Overview />
      ) : (
        <PointView point={point} />
      )}
    </div>
  );
}
