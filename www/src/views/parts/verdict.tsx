import type { Check } from "curvature-lab";
import { number } from "../../locales/format";
import { T } from "../../ui/text";

/** How a formula fared against finite differences. */
export function Verdict({ check, atKink }: { check?: Check; atKink?: boolean }) {
  if (atKink)
    return (
      <span class="verdict withheld">
        <T k="check.kink" />
      </span>
    );
  if (!check) return null;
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
