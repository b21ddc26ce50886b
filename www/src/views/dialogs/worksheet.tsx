// The next step as a worked example to print, with its answers or with blanks for them.

import type { LineText, Worksheet as Sheet } from "curvature-lab";
import { useState } from "preact/hooks";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, message } from "../../locales";
import { number, numbers, setting } from "../../locales/format";
import { actAll } from "../../state/act";
import { modelName } from "../../state/models";
import { both } from "../../state/status";
import { Check } from "../../ui/fields";
import { Scroller } from "../../ui/scroller";
import { Says, T, Tex, TexHeading } from "../../ui/text";
import { listed } from "../inspector/values";
import { Dialog } from "../parts/dialog";
import { Pending } from "../parts/pending";
import { GIVEN_DIGITS, sheetNotes } from "./worksheet-notes";

const given = (values: Iterable<number>) => [...values].map((value) => setting(value, GIVEN_DIGITS));

/** The TeX of its heading, and then its cells. */
type Row = [string, ...string[]];

interface GridProps {
  title: Key;
  /** Lines of a derivation that the step uses. */
  uses?: LineText[];
  tops: string[];
  rows: Row[];
}

function Grid({ title, uses = [], tops, rows }: GridProps) {
  const formulas = uses.flatMap((line) => line.rows);
  return (
    <>
      <h3>
        <T k={title} g={message(`method.${summary.value.optimiser.method}.g`)} />
      </h3>
      {formulas.length > 0 && (
        <p class="formulas">
          {formulas.map((tex) => (
            <Tex key={tex} tex={tex} display />
          ))}
        </p>
      )}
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

const GRADIENTS: Record<string, Key> = { prml: "sheet.gradient", kurita: "sheet.networkGradient" };

/** A student has the sources to hand, but not the general forms, so the sheet prints those. */
function useGeneralLines() {
  const { derivation: name, likelihood } = summary.value;
  const { value, query } = useAnswer(name === likelihood && { type: "derivationText", name }, []);
  const lines = (query?.name === name && value) || [];
  return (...ids: string[]) => lines.filter(({ id }) => ids.includes(id));
}

function Sums({ sheet, answers }: { sheet: Sheet; answers: boolean }) {
  const { labels, weights, alphas, targets, rows, gradient, curvature, dampings, step, direction, next } =
    sheet;
  const { model, optimiser, derivation, likelihood } = summary.value;
  const lines = useGeneralLines();
  const asked = (values: Float64Array) => numbers(values, 4).map((text) => (answers ? text : ""));
  const perPoint = rows.map(
    ([inputs, ...computed], n): Row => [
      String(n + 1),
      given(targets[n] ?? []).join(", "),
      given(inputs?.values ?? []).join(", "),
      ...computed.map((symbol) => (answers ? listed(symbol, (value) => number(value, 4)) : "")),
    ],
  );
  const givens: Row[] = [
    ["\\mathbf w", ...given(weights)],
    ["\\boldsymbol\\alpha", ...given(alphas)],
  ];
  if (dampings) givens.push(["\\boldsymbol\\lambda", ...given(dampings)]);
  const task = message(dampings ? "sheet.taskScaled" : "sheet.task", {
    model: modelName(model),
    method: message(`method.${optimiser.method}`),
    rate: setting(step.rate, GIVEN_DIGITS),
    damping: setting(step.damping, GIVEN_DIGITS),
    count: rows.length,
  });
  return (
    <>
      <p>
        <Says message={both(task, (targets[0]?.length ?? 1) > 1 && message("sheet.targets"))} />
      </p>
      {sheetNotes(summary.value).map((note, i) => (
        <p key={i}>
          <Says message={note} />
        </p>
      ))}
      <Grid title="sheet.given" tops={labels} rows={givens} />
      <Grid
        title="sheet.points"
        uses={lines(likelihood, "delta", "omega")}
        tops={["t", ...(rows[0] ?? []).map(({ tex }) => tex)]}
        rows={perPoint}
      />
      <Grid
        title={GRADIENTS[derivation] ?? "sheet.generalGradient"}
        uses={lines("chain")}
        tops={labels}
        rows={[["\\nabla\\ln p", ...asked(gradient)]]}
      />
      <Grid
        title="sheet.matrix"
        uses={optimiser.method === "gradient" ? [] : lines("fisher", "split")}
        tops={labels}
        rows={labels.map((label, i) => [
          label,
          ...asked(curvature.subarray(i * labels.length, (i + 1) * labels.length)),
        ])}
      />
      {direction && next ? (
        <>
          <Grid
            title={dampings ? "sheet.solveScaled" : "sheet.solve"}
            tops={labels}
            rows={[
              ["\\mathbf d", ...asked(direction)],
              ["\\mathbf w+\\eta\\mathbf d", ...asked(next)],
            ]}
          />
          <Grid
            title="sheet.score"
            tops={["\\mathbf w", "\\mathbf w+\\eta\\mathbf d"]}
            rows={[["\\ln p", ...asked(Float64Array.of(step.before, step.after))]]}
          />
        </>
      ) : (
        <p>
          <T k="sheet.noStep" />
        </p>
      )}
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
        {asked.refusal?.code === "invalid" ? (
          <T k="sheet.tooLarge" />
        ) : (
          <Pending asked={asked}>
            <button
              type="button"
              onClick={() => actAll([{ type: "setBatch" }, { type: "setOptimiser", method: "newton" }])}
            >
              <T k="sheet.useNewton" />
            </button>
          </Pending>
        )}
      </Scroller>
    </Dialog>
  );
}
