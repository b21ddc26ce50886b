import type { MatrixKind, Query } from "curvature-lab";
import { useAnswer } from "../../engine/use-answer";
import { COMPARISONS, type Comparison, comparison, draws, type Term } from "../../state/comparison";
import { clearSelection, selectedPoint } from "../../state/selection";
import { Choice } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { useSize } from "../../ui/size";
import { T } from "../../ui/text";
import { Inspector } from "../inspector/inspector";
import { Pending } from "../parts/pending";
import { viewport } from "./crop";
import { Experiment, restartDraws } from "./experiment";
import { MatrixRow } from "./matrix-row";
import { TooLarge } from "./too-large";

function Compare() {
  const choose = (name: Comparison) => {
    clearSelection();
    restartDraws();
    comparison.value = name;
  };
  return (
    <Menu label={<T k="compare.label" />}>
      {(close) =>
        (Object.keys(COMPARISONS) as Comparison[]).map((name) => (
          <Choice key={name} on={comparison.value === name} pick={() => [choose(name), close()]}>
            <T k={`compare.${name}`} />
          </Choice>
        ))
      }
    </Menu>
  );
}

/** The terms that an answer holds, which are not those now chosen until the next answer comes. */
function termsOf(query?: Query & { type: "heatmaps" }): Term[] {
  if (!query) return COMPARISONS.redrawn;
  const terms = COMPARISONS[query.shown.includes("hessian") ? "split" : "fishers"];
  return query.point === undefined
    ? terms
    : terms.map((term) => ({ ...term, title: `matrix.own.${term.shown}` as const }));
}

export function Matrices() {
  const [ref, room] = useSize();
  const redrawn = comparison.value === "redrawn";
  const terms: Term[] = COMPARISONS[comparison.value];
  const shown = terms.map((term) => term.shown as MatrixKind);
  const view = { viewport: viewport(room.width) };
  const plain = useAnswer(
    room.width > 0 && !redrawn && { type: "heatmaps", shown, point: selectedPoint.value, ...view },
  );
  const drawn = useAnswer(room.width > 0 && redrawn && { type: "resample", draws: draws.value, ...view });
  const heatmaps = plain.value ?? drawn.value?.heatmaps;
  const slope = plain.query?.point === undefined ? "gradient" : "ownGradient";
  const hasSomethingToOpen = !plain.refusal || selectedPoint.value !== undefined;
  return (
    <>
      <div class="matrices" ref={ref} data-stale={plain.stale || drawn.stale}>
        {heatmaps && (
          <MatrixRow
            heatmaps={heatmaps}
            terms={termsOf(plain.query)}
            room={room}
            slope={redrawn ? undefined : slope}
          >
            <Compare />
          </MatrixRow>
        )}
        <Pending asked={redrawn ? drawn : plain}>
          <TooLarge />
        </Pending>
      </div>
      {drawn.value ? (
        <Experiment resampling={drawn.value} stale={drawn.stale} />
      ) : (
        hasSomethingToOpen && <Inspector ready={Boolean(heatmaps ?? plain.refusal)} />
      )}
    </>
  );
}
