// The engine's refusals, in the reader's words.

import type { Expected, Refusal } from "curvature-lab";
import { type Message, message } from "../locales";
import { setting } from "../ui/format";

function expectation(expected: Expected) {
  if (expected.kind !== "between") return message(`expected.${expected.kind}`, expected);
  return message("expected.between", { low: setting(expected.low), high: setting(expected.high) });
}

export function explainRefusal(refusal: Refusal): Message {
  switch (refusal.code) {
    case "limit":
      return message(`limit.${refusal.limit}`, refusal);
    case "invalid":
      return message("refusal.invalid", { ...refusal, expected: expectation(refusal.expected) });
    case "columns":
      return message("refusal.columns");
    default:
      return message(`refusal.${refusal.code}`, refusal);
  }
}
