// The charts and equations that show a round of re-estimating α.

import type { Precisions } from "curvature-lab";
import { useAnswer } from "../../engine/use-answer";
import { stacked } from "../../state/layout";
import { selectedEntry } from "../../state/selection";
import { Equation } from "../../ui/equation";
import { rem, type Size, useSize } from "../../ui/size";
import { viewport } from "../matrices/crop";
import { alphaUpdateTex } from "./alpha-update";
import { EvidenceByRound } from "./evidence-by-round";
import { NoiseUpdate } from "./noise-update";
import { EvidenceLine, LoneHeatmap } from "./parts";
import { WeightBars } from "./weight-bars";

/** The place of the selected weight or, with none, of the one that the data determine best. */
function chosenWeight({ gammas }: Precisions) {
  const bestDetermined = gammas.indexOf(Math.max(...gammas));
  const wanted = selectedEntry.value?.row ?? bestDetermined;
  // An answer that is out of date may have fewer weights than the scene.
  return Math.min(wanted, gammas.length - 1);
}

/** The heatmap takes a third of the row, less its legend's height, unless the row is too narrow to share. */
function heatmapSide(room: Size) {
  if (stacked.value) return Math.max(13 * rem.value, room.width / 2);
  const isNarrow = room.width < 34 * rem.value;
  if (isNarrow) return 13 * rem.value;
  const legendHeight = 2.6 * rem.value;
  return Math.min(room.width / 3, room.height - legendHeight);
}

export function AlphaWorkings({ precisions, stale }: { precisions: Precisions; stale: boolean }) {
  const [ref, room] = useSize();
  const fisher = useAnswer(
    room.width > 0 && { type: "heatmaps", shown: ["fisher"], viewport: viewport(room.width) },
  );
  const chosen = chosenWeight(precisions);
  return (
    <div class="column" data-stale={stale}>
      <div class="charts" ref={ref}>
        <LoneHeatmap heatmaps={fisher.value} title="matrix.fisher" side={heatmapSide(room)} />
        <div class="column figure">
          <WeightBars name="alpha" values={precisions.alphas} chosen={chosen} />
          <WeightBars name="gamma" values={precisions.gammas} chosen={chosen} />
        </div>
        <div class="column figure">
          <EvidenceByRound />
        </div>
      </div>
      {precisions.atMaximum && <Equation oneLine tex={alphaUpdateTex(precisions, chosen)} />}
      <NoiseUpdate precisions={precisions} />
      <EvidenceLine precisions={precisions} />
    </div>
  );
}
