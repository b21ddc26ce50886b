// Under the spectra: the chosen eigenvector, the next steps or the last one, in numbers.

import type { Spectrum } from "curvature-lab";
import { summary } from "../../engine/client";
import { type Asked, useAnswer } from "../../engine/use-answer";
import { number } from "../../locales/format";
import { proposing, selectedMode } from "../../state/landscape";
import { spotlight } from "../../state/selection";
import { IconButton } from "../../ui/icon";
import { useLend } from "../../ui/lend";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { plotGrid } from "../plot/grid";

const ARROWS = ["gradient", "newton", "natural-gradient"] as const;

function LastStep() {
  const { value: moved, stale } = useAnswer({ type: "divergence" });
  if (!moved) return <T k={summary.value.activeWeights === 1 ? "landscape.hintSingle" : "landscape.hint"} />;
  const { step } = moved;
  return (
    <p data-stale={stale}>
      <T
        k={summary.value.isBlind ? "landscape.change" : "landscape.gain"}
        actual={number(step.after - step.before)}
        predicted={number(step.predicted)}
      />{" "}
      <T k="landscape.divergence" actual={number(moved.actual)} predicted={number(moved.predicted)} />
    </p>
  );
}

export function Readout({ spectra }: { spectra: Asked<Spectrum[]> }) {
  const { activeWeights, optimiser, nature } = summary.value;
  const chosen = selectedMode.value && selectedMode.value.index < activeWeights && selectedMode.value;
  const methods = [...new Set([...ARROWS, optimiser.method])];
  const {
    value: effect,
    query,
    stale,
  } = useAnswer(chosen && { type: "mode", mode: chosen, grid: plotGrid.value });
  const proposed = useAnswer(
    proposing.value && !chosen && { type: "proposals", methods, grid: plotGrid.value },
  );
  const [mode, proposals] = [query?.mode, proposed.value];
  const ghosts =
    effect?.boundaries.map((boundary) => ({ line: "faint", boundary })) ??
    proposals?.toReversed().map(({ method, boundary }) => ({ line: `by-${method}`, boundary }));
  useLend(spotlight, { effect, ghosts }, {}, [effect, proposals]);
  const value = mode && spectra.value?.[mode.matrix === "hessian" ? 0 : 1]?.values[mode.index];
  if (mode && effect && value !== undefined) {
    return (
      <div class="readout row" data-stale={stale || spectra.stale}>
        <T
          k={nature.isCurve ? "spectrum.effectOnCurve" : "spectrum.effect"}
          number={mode.index + 1}
          value={number(value)}
          gain={number(effect.gain)}
        />
        <IconButton icon="close" label="spectrum.release" onClick={() => (selectedMode.value = undefined)} />
      </div>
    );
  }
  return (
    <div class="readout" data-stale={proposed.stale}>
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
