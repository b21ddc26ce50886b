import type { Method } from "curvature-lab";
import { setup } from "../../engine/client";
import { message } from "../../locales";
import { act } from "../../state/act";
import { METHODS } from "../../state/methods";
import { Choice } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { StepSettings } from "./step-settings";

function MethodChoice({ method, formula }: { method: Method; formula?: boolean }) {
  return (
    <Choice on={setup.value.optimiser.method === method} pick={() => act({ type: "setOptimiser", method })}>
      <T k={`method.${method}`} />
      {formula && <T k={`method.${method}.g`} />}
    </Choice>
  );
}

/** The menu's button says whatever the two beside it do not. */
function Label({ isOther }: { isOther: boolean }) {
  const { method, batch } = setup.value.optimiser;
  if (batch === undefined) return <T k={isOther ? `method.${method}` : "method.more"} />;
  return (
    <T k={isOther ? "method.batched" : "method.batches"} method={message(`method.${method}`)} count={batch} />
  );
}

export function Methods() {
  const { method } = setup.value.optimiser;
  const other = METHODS.indexOf(method) > 1;
  return (
    <div class="methods">
      <MethodChoice method="newton" />
      <MethodChoice method="natural-gradient" />
      <Menu label={<Label isOther={other} />} class={other ? "chosen" : ""}>
        {() => (
          <div class="method-menu">
            <div class="column">
              <div class="choices with-formulas">
                {METHODS.map((option) => (
                  <MethodChoice key={option} method={option} formula />
                ))}
              </div>
              <p class="hint">
                <T
                  k={method === "momentum" || method === "adam" ? `method.${method}.update` : "method.update"}
                />
              </p>
            </div>
            <div class="column">
              <StepSettings />
            </div>
          </div>
        )}
      </Menu>
    </div>
  );
}
