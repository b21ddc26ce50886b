// The engine's refusals, in the reader's words.

import type { Expected, Refusal } from "curvature-lab";
import { isKey, type Message, message } from "../locales";
import { setting, written } from "../locales/format";

function expectation(expected: Expected) {
  if (expected.kind !== "between") return message(`expected.${expected.kind}`, expected);
  const [low, high] = [setting(expected.low), setting(expected.high)];
  // The largest float stands for no upper limit at all.
  return expected.high > 1e300
    ? message("expected.from", { low })
    : message("expected.between", { low, high });
}

/** A field such as "points[3]" as the page calls it: "Point 4". */
function nameOf(field: string) {
  const [first = 0, second = 0] = (field.match(/\d+/g) ?? []).map(Number);
  const key = `field.${field.replace(/\d+/g, "#")}`;
  return message(isKey(key) ? key : "field.other", { number: first + 1, line: first, column: second });
}

/** The JSON reader's reasons are written for programmers, so the page says what kind of problem it is. */
function problemIn(reason: string) {
  const [, kind, name = ""] = reason.match(/^(missing|unknown) \w+ `(.*?)`/) ?? [];
  if (kind === "missing" || kind === "unknown") return message(`problem.${kind}`, { name });
  const [, line] = reason.match(/ at line (\d+)/) ?? [];
  return line ? message("problem.syntax", { name: line }) : message("problem.value");
}

/** The engine's names for a whole argument, as against a place in the user's file. */
const WHOLES = ["scene", "command", "query", "history"];

export function explainRefusal(refusal: Refusal): Message {
  switch (refusal.code) {
    case "limit":
      return message(`limit.${refusal.limit}`, refusal);
    case "invalid": {
      const { field, expected, found } = refusal;
      const isNumber = expected.kind !== "knownClass" && Number.isFinite(Number(found));
      return message("refusal.invalid", {
        field: nameOf(field),
        expected: expectation(expected),
        found: isNumber ? written(Number(found)) : found,
      });
    }
    case "malformed": {
      const args = { field: refusal.field, problem: problemIn(refusal.reason) };
      if (refusal.field === "scene") return message("refusal.malformedScene", args);
      return message(WHOLES.includes(refusal.field) ? "refusal.unusable" : "refusal.malformed", args);
    }
    case "columns":
      return message("refusal.columns");
    case "raggedRow":
      return message(refusal.found > refusal.expected ? "refusal.longRow" : "refusal.raggedRow", refusal);
    case "sheets":
      return message("refusal.sheets");
    case "format": {
      const { name, command } = refusal;
      return command ? message("refusal.formatBy", { name, command }) : message("refusal.format", { name });
    }
    case "archive": {
      const { name, fromR } = refusal;
      return fromR
        ? message("refusal.archiveOrR", { name, command: fromR })
        : message("refusal.archive", { name });
    }
    default:
      return message(`refusal.${refusal.code}`, refusal);
  }
}
