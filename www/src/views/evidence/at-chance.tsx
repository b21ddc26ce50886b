// What a sweep says when the value that it prefers classifies nothing.

import type { Candidate, Setting } from "curvature-lab";
import { setting } from "../../locales/format";
import { varying } from "../../state/evidence";
import { T } from "../../ui/text";

interface Props {
  candidates: Candidate[];
  varied: Setting;
  adopt(candidate: Candidate): void;
}

/** Without a prior there is no evidence, and AIC stands in for it. */
const merit = ({ logEvidence, aic }: Candidate) => logEvidence ?? -aic / 2;

export function AtChance({ candidates, varied, adopt }: Props) {
  const ranked = candidates.toSorted((a, b) => merit(b) - merit(a));
  const [preferred] = ranked;
  if (!preferred?.isAtChance) return null;
  const fitting = ranked.find((candidate) => !candidate.isAtChance);
  const other = varied === "alpha" ? "width" : "alpha";
  return (
    <div class="row wrap" role="note">
      <T k={fitting ? "choose.atChance" : "choose.allAtChance"} value={setting(preferred.value)} />
      {fitting ? (
        <button type="button" class="remedy" onClick={() => adopt(fitting)}>
          <T k="choose.takeFitting" value={setting(fitting.value)} />
        </button>
      ) : (
        <button type="button" class="remedy" onClick={() => (varying.value = other)}>
          <T k={other === "alpha" ? "choose.varyAlpha" : "choose.varyOther"} />
        </button>
      )}
    </div>
  );
}
