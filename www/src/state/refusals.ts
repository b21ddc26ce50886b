// The engine's refusals, in the reader's words.

import type { Expected, Refusal } from "curvature-lab";
import { type Message, message } from "../locales";
import { setting } from "../ui/format";

function expectation(expected: Expected) {
  if (expected.kind !== "between") return message(`expected.${expected.kind}`, expected);
  return message("expected.between", { low: setting(expected.low), high: setting(expected.high) });
}

/** The JSON reader's reasons are in English, so other languages say what kind of problem it is. */
function problemIn(reason: string) {
  const [, kind, name = ""] = reason.match(/^(missing|unknown) \w+ `(.*?)`/) ?? [];
  if (kind === "missing" || kind === "unknown") return message(`problem.${kind}`, { name });
  const [, line] = reason.match(/ at line (\d+)/) ?? [];
  return line ? message("problem.syntax", { name: line }) : message("problem.value");
}

export function explainRefusal(refusal: Refusal): Message {
  switch (refusal.code) {
    case "limit":
      return message(`limit.${refusal.limit}`, refusal);
    case "invalid":
      return message("refusal.invalid", { ...refusal, expected: expectation(refusal.expected) });
    case "malformed":
      return message("refusal.malformed", { ...refusal, problem: problemIn(refusal.reason) });
    case "columns":
      return message("refusal.columns");
    default:
      return message(`refusal.${refusal.code}`, refusal);
  }
}
