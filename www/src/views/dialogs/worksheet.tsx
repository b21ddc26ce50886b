// The next step as a worked example to print, with its answers or with blanks for them.

import type { Worksheet as Sheet } from "curvature-lab";
import { useState } from "preact/hooks";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, message } from "../../locales";
import { modelName } from "../../state/status";
import { Dialog } from "../../ui/dialog";
import { Check } from "../../ui/fields";
import { number, setting } from "../../ui/format";
import { Pending } from "../../ui/pending";
import { Scroller } from "../../ui/scroller";
import { T, TexHeading } from "../../ui/text";
import { rowTex } from "../inspector/notation";

const digits = (values: Iterable<number>) => [...values].map((value) => number(value, 4)).join(", ");

function Grid({ title, tops, rows }: { title: Key; tops: string[]; rows: [string, ...string[]][] }) {
  return (
    <>
      <h3>
        <T k={title} g={message(`method.${summary.value.optimiser.method}.g`)} />
      </h3>
      <table class="sheet ruled">
        <tbody>
          <tr>
            <td />
            {tops.map((top, i) => (
              <TexHeading key={i} scope="col" tex={top} />
            ))}
          </tr>
          {rows.map(([side, ...cells], i) => (
            <tr key={i}>
              <TexHeading scope="row" tex={side} />
              {cells.map((cell, j) => (
                <td key={j}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Sums({
  sheet: { labels, weights, alphas, rows, gradient, curvature, step, next },
  answers,
}: {
  sheet: Sheet;
  answers: boolean;
}) {
  const { points, model, optimiser } = summary.value;
  const given = (values: Float64Array) => [...values].map((value) => number(value, 4));
  const asked = (values: Float64Array) => given(values).map((text) => (answers ? text : ""));
  const perPoint = rows.map((row, n): [string, ...string[]] => [
    String(n + 1),
    String(points[3 * n + 2]),
    ...row.map(({ values }, i) => (i === 0 || answers ? digits(values) : "")),
  ]);
  return (
    <>
      <p>
        <T
          k="sheet.task"
          model={modelName(model)}
          method={message(`method.${optimiser.method}`)}
          rate={setting(step.rate)}
          damping={setting(step.damping)}
          count={points.length / 3}
        />
      </p>
      <Grid
        title="sheet.given"
        tops={labels}
        rows={[
          ["\\mathbf w", ...given(weights)],
          ["\\boldsymbol\\alpha", ...given(alphas)],
        ]}
      />
      <Grid
        title={3 * rows.length < points.length ? "sheet.somePoints" : "sheet.points"}
        tops={["t", ...(rows[0] ?? []).map(({ factor }) => rowTex(factor, summary.value))]}
        rows={perPoint}
      />
      <Grid
        title={model.kind === "network" ? "sheet.networkGradient" : "sheet.gradient"}
        tops={labels}
        rows={[["\\nabla\\ln p", ...asked(gradient)]]}
      />
      <Grid
        title="sheet.matrix"
        tops={labels}
        rows={labels.map((label, i) => [
          label,
          ...asked(curvature.subarray(i * labels.length, (i + 1) * labels.length)),
        ])}
      />
      <Grid title="sheet.solve" tops={labels} rows={[["\\mathbf w+\\eta\\mathbf d", ...asked(next)]]} />
      <Grid
        title="sheet.score"
        tops={["\\mathbf w", "\\mathbf w+\\eta\\mathbf d"]}
        rows={[["\\ln p", ...asked(Float64Array.of(step.before, step.after))]]}
      />
    </>
  );
}

export function Worksheet() {
  const [answers, setAnswers] = useState(true);
  const asked = useAnswer({ type: "worksheet" });
  return (
    <Dialog title="sheet.title" wide>
      <div class="row unprinted">
        <Check label="sheet.answers" on={answers} set={setAnswers} />
        <span class="spacer" />
        <button type="button" class="primary" disabled={!asked.value} onClick={() => print()}>
          <T k="sheet.print" />
        </button>
      </div>
      <Scroller label="sheet.sums">
        {asked.value && <Sums sheet={asked.value} answers={answers} />}
        {asked.refusal ? <T k="sheet.tooLarge" /> : <Pending asked={asked} />}
      </Scroller>
    </Dialog>
  );
}
