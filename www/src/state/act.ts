// Every change to the scene goes through `act`, which tells the user and the views what came of it.

import { signal } from "@preact/signals";
import type { Command, Preset, Report, Summary } from "curvature-lab";
import { newId, send, summary } from "../engine/client";
import { POINT_EDITS } from "../engine/commands";
import { message } from "../locales";
import { showAll } from "./camera";
import { comparison } from "./comparison";
import { trial } from "./landscape";
import { tab } from "./layout";
import { fixes } from "./remedies";
import { clearSelection, selectedEntry } from "./selection";
import { account, refuse, say } from "./status";

export const keepFitted = signal(false);
/** Counts changes to the set-up, as against steps taken within it. */
export const revision = signal(0);
/** Counts changes to the points and their units. */
export const dataRevision = signal(0);
/** The preset that the points came from, until they are edited. */
export const preset = signal<Preset>();

const EDITS_POINTS = new Set<Command["type"]>([
  ...POINT_EDITS,
  "clear",
  "holdOut",
  "addClass",
  "removeClass",
  "preset",
  "open",
]);

const MOVES_ALONG = new Set<Command["type"]>(["step", "escape", "fit", "back", "seek", "rewind"]);

const changesObjective = ({ type }: Command) =>
  type === "setAlpha" ||
  type === "setModel" ||
  type === "setScaling" ||
  (EDITS_POINTS.has(type) && type !== "open");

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
  if (isNew || command.type === "setScaling") showAll(after);
  if (isNew && comparison.peek() === "redrawn") comparison.value = "split";
  if (isNew || after.points.length < before.points.length) clearSelection();
  if (after.activeWeights !== before.activeWeights || after.model.kind !== before.model.kind)
    selectedEntry.value = undefined;
  if (
    travelled ||
    EDITS_POINTS.has(command.type) ||
    command.type === "setHeldOut" ||
    command.type === "setScaling"
  )
    dataRevision.value++;
  if (command.type === "preset") preset.value = command.preset;
  else if (isNew || EDITS_POINTS.has(command.type)) preset.value = undefined;
}

/** What keeps the model fitted after `edit`. Relevance vectors are learnt again, so that they follow too. */
function refit(edit?: Command): Command {
  const { sparse, model } = summary.peek();
  const stays = !edit || POINT_EDITS.includes(edit.type);
  return sparse && stays && model.kind !== "network"
    ? { type: "learnRelevance", warm: true }
    : { type: "fit", steps: 2 };
}

export const fitNow = () => send({ type: "fit", steps: 1 }, newId(), refit());

export async function act(command: Command, gesture = newId()): Promise<Report | undefined> {
  const before = summary.peek();
  const result = await send(
    command,
    gesture,
    keepFitted.peek() && changesObjective(command) ? refit(command) : undefined,
  );
  if (result === "dropped") return;
  if (result.refusal) return void refuse(result.refusal);
  if (result.value.changed || command.type === "preset" || command.type === "open")
    follow(command, before, summary.peek());
  if (result.value.changed && !MOVES_ALONG.has(command.type)) {
    revision.value++;
    trial.value = undefined;
  }
  tell(command, result.value);
  return result.value;
}

/** Several commands, undone as one. */
export async function actAll(commands: Command[]) {
  const gesture = newId();
  for (const command of commands) await act(command, gesture);
}

/** Says what a command did and, unless more steps are about to follow, offers its remedies. */
export function tell(command: Command, report: Report, final = true) {
  const remedies = (final ? fixes(report, summary.peek()) : []).map(([label, ...commands]) => ({
    label: message(label),
    apply() {
      if (label === "remedy.show") tab.value = "landscape";
      actAll(commands);
    },
  }));
  say(account(command, report), ...remedies);
}
