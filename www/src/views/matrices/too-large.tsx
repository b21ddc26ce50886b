// What can still be done where the model is too large for a matrix.

import { useState } from "preact/hooks";
import { setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { message } from "../../locales";
import { number } from "../../locales/format";
import { T } from "../../ui/text";
import { LearnQuickly } from "../evidence/parts";
import { CommandButton } from "../parts/command-button";

/** They take many passes over the points, and would slow every step, so they wait to be asked for. */
function TopEigenvalues() {
  const [isWanted, setWanted] = useState(false);
  const { value, stale } = useAnswer(isWanted && { type: "topEigenvalues", count: 3 });
  if (!isWanted) {
    return (
      <button type="button" onClick={() => setWanted(true)}>
        <T k="matrix.findTop" />
      </button>
    );
  }
  const values = Array.from(value ?? [], (eigenvalue) => number(eigenvalue)).join(", ");
  return <p data-stale={stale}>{value ? <T k="matrix.top" values={values} /> : <T k="app.working" />}</p>;
}

export function TooLarge() {
  const { stepsWithoutMatrix, optimiser } = setup.value;
  return (
    <>
      {stepsWithoutMatrix ? (
        <T k="matrix.neverBuilt" method={message(`method.${optimiser.method}`)} />
      ) : (
        optimiser.method !== "hessian-free" && (
          <CommandButton
            label="matrix.useProducts"
            command={{ type: "setOptimiser", method: "hessian-free" }}
          />
        )
      )}
      <TopEigenvalues />
      <LearnQuickly />
      <CommandButton label="matrix.useLinear" command={{ type: "setModel", model: { kind: "linear" } }} />
    </>
  );
}
