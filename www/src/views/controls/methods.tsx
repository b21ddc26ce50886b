import type { Method } from "curvature-lab";
import { setup } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { METHODS } from "../../state/methods";
import { mostSteps, untilClassified } from "../../state/stepping";
import { Check, Choice, decades } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { NumberBox } from "../parts/number-box";
import { Slider } from "../parts/slider";

function MethodChoice({ method, formula }: { method: Method; formula?: boolean }) {
  return (
    <Choice on={setup.value.optimiser.method === method} pick={() => act({ type: "setOptimiser", method })}>
      <T k={`method.${method}`} />
      {formula && <T k={`method.${method}.g`} />}
    </Choice>
  );
}

function Settings() {
  const { rate, damping, safeguard } = setup.value.optimiser;
  return (
    <>
      <Slider
        label="settings.rate"
        stops={[...decades(-3, 0), 1.5, 2, 3]}
        value={rate}
        set={(rate, gesture) => act({ type: "setOptimiser", rate }, gesture)}
      />
      <Slider
        label="settings.damping"
        stops={[0, ...decades(-4, 2)]}
        value={damping}
        set={(damping, gesture) => act({ type: "setOptimiser", damping }, gesture)}
      />
      <Check
        label="settings.safeguard"
        on={safeguard}
        set={(safeguard) => act({ type: "setOptimiser", safeguard })}
      />
      <hr />
      {!setup.value.nature.isCurve && (
        <Check
          label="settings.untilClassified"
          on={untilClassified.value}
          set={(on) => (untilClassified.value = on)}
        />
      )}
      <div class="row">
        <Check
          label="settings.limited"
          on={mostSteps.value !== undefined}
          set={(on) => (mostSteps.value = on ? 10 : undefined)}
        />
        <NumberBox
          whole
          name={t("settings.mostSteps")}
          value={mostSteps.value}
          placeholder="∞"
          set={(steps) => (mostSteps.value = Math.max(1, steps))}
        />
        <T k="race.steps" />
      </div>
    </>
  );
}

export function Methods() {
  const { method } = setup.value.optimiser;
  const other = METHODS.indexOf(method) > 1;
  return (
    <div class="methods">
      <MethodChoice method="newton" />
      <MethodChoice method="natural-gradient" />
      <Menu label={<T k={other ? `method.${method}` : "method.more"} />} class={other ? "chosen" : ""}>
        {() => (
          <>
            <p class="hint">
              <T k="method.update" />
            </p>
            <div class="choices with-formulas">
              {METHODS.map((option) => (
                <MethodChoice key={option} method={option} formula />
              ))}
            </div>
            <Settings />
          </>
        )}
      </Menu>
    </div>
  );
}
