import type { Check } from "curvature-lab";
import { number } from "../../locales/format";
import { T } from "../../ui/text";

/** How a formula fared against finite differences. */
export function Verdict({ check }: { check: Check }) {
  return (
    <span class={check.passes ? "verdict passes" : "verdict fails"}>
      <T
        k={check.passes ? "check.passes" : "check.fails"}
        difference={number(check.difference, 2)}
        formula={number(check.formula)}
        numeric={number(check.numeric)}
      />
    </span>
  );
}
