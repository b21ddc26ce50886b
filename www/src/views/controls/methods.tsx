import type { Method } from "curvature-lab";
import { summary } from "../../engine/client";
import { act } from "../../state/act";
import { Choice } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";

export const METHODS: Method[] = [
  "newton",
  "natural-gradient",
  "gradient",
  "unitwise",
  "saddle-free",
  "empirical-fisher",
];

function MethodChoice({ method, formula }: { method: Method; formula?: boolean }) {
  return (
    <Choice on={summary.value.optimiser.method === method} pick={() => act({ type: "setOptimiser", method })}>
      <T k={`method.${method}`} />
      {formula && <T k={`method.${method}.g`} />}
    </Choice>
  );
}

export function Methods() {
  const { method } = summary.value.optimiser;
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
          </>
        )}
      </Menu>
    </div>
  );
}
