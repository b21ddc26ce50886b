// Under the spectra: the chosen eigenvector, the next steps or the last one, in numbers.

import type { Spectrum } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { proposing, selectedMode } from "../../state/landscape";
import { spotlight } from "../../state/selection";
import { number } from "../../ui/format";
import { IconButton } from "../../ui/icon";
import { useLend } from "../../ui/lend";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { plotGrid } from "../plot/grid";

export const ARROWS = ["gradient", "newton", "natural-gradient"] as const;

function LastStep() {
  const { step } = summary.value;
  const moved = useAnswer(step && { type: "divergence" }).value;
  if (!step || !moved) return <T k="landscape.hint" />;
  return (
    <>
      <T k="landscape.gain" actual={number(step.after - step.before)} predicted={number(step.predicted)} />
      <T k="landscape.divergence" actual={number(moved.actual)} predicted={number(moved.predicted)} />
    </>
  );
}

export function Readout({ spectra }: { spectra?: Spectrum[] }) {
  const { activeWeights, optimiser } = summary.value;
  const mode =
    selectedMode.value && selectedMode.value.index < activeWeights ? selectedMode.value : undefined;
  const methods = [...new Set([...ARROWS, optimiser.method])];
  const effect = useAnswer(mode && { type: "mode", mode, grid: plotGrid.value }).value;
  const proposals = useAnswer(
    proposing.value && !mode && { type: "proposals", methods, grid: plotGrid.value },
  ).value;
  const ghosts =
    effect?.boundaries.map((boundary) => ({ line: "faint", boundary })) ??
    proposals?.toReversed().map(({ method, boundary }) => ({ line: `by-${method}`, boundary }));
  useLend(spotlight, { effect, ghosts }, {}, [effect, proposals]);
  if (mode && effect) {
    const value = spectra?.[mode.matrix === "hessian" ? 0 : 1]?.values[mode.index] ?? 0;
    return (
      <div class="readout row">
        <T k="spectrum.effect" number={mode.index + 1} value={number(value)} gain={number(effect.gain)} />
        <IconButton icon="close" label="spectrum.release" onClick={() => (selectedMode.value = undefined)} />
      </div>
    );
  }
  return (
    <div class="readout">
      {proposals?.map(({ method, step }) => (
        <span key={method} class="row">
          <Swatch line={`by-${method}`} />
          <T
            k="landscape.proposal"
            method={{ key: `method.${method}` }}
            gain={number(step.after - step.before)}
          />
        </span>
      )) ?? <LastStep />}
    </div>
  );
}
