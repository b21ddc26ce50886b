// Every change to the scene goes through `act`, which tells the user and the views what came of it.

import { signal } from "@preact/signals";
import type { Command, Preset, Report, Summary } from "curvature-lab";
import { newId, run, send, summary } from "../engine/client";
import { POINT_EDITS } from "../engine/commands";
import { showAll } from "./camera";
import { comparison } from "./comparison";
import { clearSelection, selectedEntry } from "./selection";
import { account, refuse, say } from "./status";

export const keepFitted = signal(false);
/** The preset that the points came from, until they are edited. */
export const preset = signal<Preset>();

const EDITS_POINTS = new Set<Command["type"]>([
  ...POINT_EDITS,
  "clear",
  "addClass",
  "removeClass",
  "preset",
  "open",
]);

const changesObjective = ({ type }: Command) =>
  type === "setAlpha" || type === "setModel" || (EDITS_POINTS.has(type) && type !== "open");

/** Whether these are different data altogether, rather than the same with a few edits. */
function replaced(before: Summary, after: Summary) {
  const xs = new Set(before.points.filter((_, i) => i % 3 === 0));
  const fresh = after.points.filter((x, i) => i % 3 === 0 && !xs.has(x)).length;
  return fresh > 1 && fresh > after.points.length / 4;
}

function follow(command: Command, before: Summary, after: Summary) {
  const travelled = command.type === "undo" || command.type === "redo";
  const isNew =
    command.type === "preset" || command.type === "open" || (travelled && replaced(before, after));
  if (isNew) showAll(after);
  if (isNew && comparison.peek() === "redrawn") comparison.value = "split";
  if (isNew || after.points.length < before.points.length) clearSelection();
  if (after.activeWeights !== before.activeWeights || after.model.kind !== before.model.kind)
    selectedEntry.value = undefined;
  if (command.type === "preset") preset.value = command.preset;
  else if (isNew || EDITS_POINTS.has(command.type)) preset.value = undefined;
}

export async function act(command: Command, gesture = newId()): Promise<Report | undefined> {
  const before = summary.peek();
  const result = await send(command, gesture, keepFitted.peek() && changesObjective(command));
  if (result === "dropped") return;
  if (result.refusal) return void refuse(result.refusal);
  if (result.value.changed || command.type === "preset") follow(command, before, summary.peek());
  say(account(command, result.value));
  return result.value;
}

export function startRun() {
  run({ command: { type: "step" }, gesture: newId(), mostSteps: Infinity, untilClassified: false });
}
