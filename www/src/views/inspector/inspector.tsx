// Below the heatmaps: the equation behind whatever is selected.

import { signal } from "@preact/signals";
import type { Entry } from "curvature-lab";
import { useEffect } from "preact/hooks";
import { setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { message } from "../../locales";
import { number } from "../../locales/format";
import { comparison } from "../../state/comparison";
import { selectedEntry, selectedPoint } from "../../state/selection";
import { Equation } from "../../ui/equation";
import { Says, T, Tex } from "../../ui/text";
import { Verdict } from "../parts/verdict";
import { Bars } from "./bars";
import { entryCaption, overview } from "./captions";
import { entryTex, OVERVIEW } from "./equations";
import { OwnTerm } from "./own-term";
import { listed } from "./values";
import { WeightEditor } from "./weight-editor";

function EntryView({
  entry: { weight, ...entry },
  point,
}: {
  entry: Entry & { weight?: boolean };
  point?: number;
}) {
  const { value: inspection, stale } = useAnswer({ type: "inspect", entry, point });
  if (!inspection) return null;
  const { own, check, atKink } = inspection;
  return (
    <div class="inspection" data-stale={stale}>
      <div class="heading">
        {weight ? (
          <WeightEditor key={inspection.entry.row} place={inspection.entry.row} value={inspection.weight} />
        ) : (
          <Says message={entryCaption(inspection, setup.value)} />
        )}
        <Verdict check={check} atKink={atKink} />
      </div>
      <Equation tex={entryTex(inspection)} oneLine />
      {own && <OwnTerm inspection={inspection} own={own} />}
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
        {row.map((symbol) => (
          <div key={symbol.tex}>
            <dt>
              <Tex tex={`${symbol.tex}=`} />
            </dt>
            <dd>{symbol.count === 1 ? listed(symbol, number) : `(${listed(symbol, number)})`}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Overview() {
  const [subject, caption] =
    comparison.value === "fishers"
      ? (["fishers", message("inspect.fishers")] as const)
      : overview(setup.value);
  return (
    <>
      <div class="heading">
        <Says message={caption} />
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
