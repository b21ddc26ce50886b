// How the chosen method steps. A setting that it ignores is not shown.

import type { Command } from "curvature-lab";
import { setup } from "../../engine/client";
import type { Key } from "../../locales";
import { t } from "../../locales";
import { act, actAll } from "../../state/act";
import { hasInertia } from "../../state/methods";
import { mostSteps, untilClassified } from "../../state/stepping";
import { Check, decades } from "../../ui/fields";
import { T } from "../../ui/text";
import { NumberBox } from "../parts/number-box";
import { Slider } from "../parts/slider";

interface CountProps {
  label: Key;
  name: Key;
  unit: Key;
  /** What switching it on gives. */
  first: number;
  placeholder: string;
  value?: number;
  set(value?: number): void;
}

/** A count that can be switched off. */
function Count({ label, name, unit, first, placeholder, value, set }: CountProps) {
  return (
    <div class="row count">
      <Check label={label} on={value !== undefined} set={(on) => set(on ? first : undefined)} />
      <NumberBox
        whole
        name={t(name)}
        value={value}
        placeholder={placeholder}
        set={(to) => set(Math.max(1, to))}
      />
      <T k={unit} />
    </div>
  );
}

/** A rate that suits all the points would diverge on batches, and one that suits batches would crawl. */
function setBatch(batch?: number) {
  const { optimiser, rates } = setup.peek();
  const isSwitched = (batch === undefined) !== (optimiser.batch === undefined);
  const defaults = isSwitched ? rates.map(([method]): Command => ({ type: "setRate", method })) : [];
  return actAll([...defaults, { type: "setBatch", batch }]);
}

function Rate() {
  const { optimiser, rates } = setup.value;
  const { method, rate } = optimiser;
  return (
    <>
      <Slider
        label="settings.rate"
        stops={[...decades(-5, 0), 1.5, 2, 3]}
        value={rate}
        set={(rate, gesture) => act({ type: "setOptimiser", rate }, gesture)}
      />
      <div class="choices">
        <button type="button" onClick={() => act({ type: "tuneRate" })}>
          <T k="settings.tune" />
        </button>
        <button
          type="button"
          disabled={!rates.some(([own]) => own === method)}
          onClick={() => act({ type: "setRate", method })}
        >
          <T k="settings.usualRate" />
        </button>
      </div>
    </>
  );
}

export function StepSettings() {
  const { optimiser, isBlind, nature } = setup.value;
  const { method, damping, safeguard, batch, iterations } = optimiser;
  return (
    <>
      <Rate />
      {!hasInertia(method) && (
        <Slider
          label="settings.damping"
          stops={[0, ...decades(-4, 2)]}
          value={damping}
          set={(damping, gesture) => act({ type: "setOptimiser", damping }, gesture)}
        />
      )}
      <Count
        label="settings.batched"
        name="settings.batch"
        unit="settings.points"
        first={8}
        placeholder={t("settings.all")}
        value={batch}
        set={setBatch}
      />
      {method === "hessian-free" && (
        <Count
          label="settings.truncated"
          name="settings.mostIterations"
          unit="settings.iterations"
          first={2}
          placeholder={t("settings.automatic")}
          value={iterations}
          set={(iterations) => act({ type: "setIterations", iterations })}
        />
      )}
      {isBlind ? (
        <p class="hint">
          <T k="settings.blind" />
        </p>
      ) : (
        <Check
          label="settings.safeguard"
          on={safeguard}
          set={(safeguard) => act({ type: "setOptimiser", safeguard })}
        />
      )}
      <hr />
      {!nature.isCurve && (
        <Check
          label="settings.untilClassified"
          on={untilClassified.value}
          set={(on) => (untilClassified.value = on)}
        />
      )}
      <Count
        label="settings.limited"
        name="settings.mostSteps"
        unit="race.steps"
        first={10}
        placeholder="∞"
        value={mostSteps.value}
        set={(steps) => (mostSteps.value = steps)}
      />
    </>
  );
}
