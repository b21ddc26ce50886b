// The page on which each weight learns its own α.

import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { factor, setting } from "../../locales/format";
import { act } from "../../state/act";
import { startRounds } from "../../state/run";
import { T } from "../../ui/text";
import { CommandButton } from "../parts/command-button";
import { AlphaWorkings } from "./alpha-workings";
import { LearnQuickly, NoPosterior } from "./parts";

export function LearnAlpha() {
  const { nature, activeWeights, alpha, axes } = summary.value;
  const asked = useAnswer(nature.isLinear && { type: "precisions" });
  if (!nature.isLinear) {
    return (
      <div class="notice">
        <T k="refusal.needsBasis" />
        <CommandButton
          label="alpha.useKernels"
          command={{ type: "setModel", model: { kind: "gaussian", width: 1 } }}
        />
      </div>
    );
  }
  return (
    <>
      <div class="row wrap">
        <CommandButton label="alpha.round" command={{ type: "reestimate" }} />
        <button type="button" class="remedy" onClick={startRounds}>
          <T k="alpha.repeat" />
        </button>
        <LearnQuickly />
        <button
          type="button"
          disabled={alpha !== undefined}
          onClick={() => act({ type: "setAlpha", alpha: 0.01 })}
        >
          <T k="alpha.reset" />
        </button>
        <span class="hint">
          {asked.value && <T k="alpha.threshold" ratio={factor(asked.value.pruningRatio)} />}
        </span>
      </div>
      {asked.value && activeWeights > 0 && <AlphaWorkings precisions={asked.value} stale={asked.stale} />}
      {activeWeights === 0 && (
        <div class="notice">
          <T
            k={nature.isCurve ? "relevance.level" : "relevance.nothing"}
            height={setting(axes[1].centre, 6)}
          />
        </div>
      )}
      <NoPosterior asked={asked} />
    </>
  );
}
