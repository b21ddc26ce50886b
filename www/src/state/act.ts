// Every change to the scene goes through `act`, which tells the user and the views what came of it.

import type { Command, Report } from "curvature-lab";
import { newId, send, summary } from "../engine/client";
import { POINT_EDITS } from "../engine/commands";
import { message } from "../locales";
import { currentDocument } from "./document";
import { follow } from "./follow";
import { tab } from "./layout";
import { fixes } from "./remedies";
import { noting, travel } from "./side-effects";
import { account, both, refuse, say } from "./status";
import { keepFitted } from "./stepping";

const EDITS_POINTS = new Set<Command["type"]>([
  ...POINT_EDITS,
  "clear",
  "holdOut",
  "addClass",
  "removeClass",
]);

const changesObjective = ({ type }: Command) =>
  type === "setAlpha" ||
  type === "setModel" ||
  type === "setScaling" ||
  type === "preset" ||
  EDITS_POINTS.has(type);

/** What keeps the model fitted after `edit`. Relevance vectors are learnt again, so that they follow too. */
function refit(edit?: Command): Command {
  const { sparse, model } = summary.peek();
  const stays = !edit || POINT_EDITS.includes(edit.type);
  return sparse && stays && model.kind !== "network"
    ? { type: "learnRelevance", warm: true }
    : { type: "fit", steps: 2 };
}

export function fitNow() {
  send({ type: "fit", steps: 1 }, newId(), refit(), (result) => {
    if (result !== "dropped" && result.refusal) refuse(result.refusal);
  });
}

/** The last gesture that changed anything. */
let fruitful = -1;

function conclude(command: Command, gesture: number, report: Report, arrived?: () => void) {
  const { type } = command;
  const earlier = currentDocument.peek();
  const accompany = () => {
    if (report.changed || type === "preset" || type === "open") follow(command, EDITS_POINTS.has(type));
    arrived?.();
  };
  if (type === "undo" || type === "redo") {
    accompany();
    if (report.changed) travel(type, report);
  } else if (report.changed && type !== "resume") noting(report, accompany);
  else accompany();
  // An eraser that runs on over empty ground has still erased what it did.
  if (report.changed || gesture !== fruitful) tell(command, report);
  if (report.changed) fruitful = gesture;
  const { id, name } = currentDocument.peek();
  if ((type === "undo" || type === "redo") && id !== earlier.id)
    say(both(account(command, report), message("did.travelTo", { name: name || message("work.untitled") })));
}

/**
 * Gives nothing if the command was refused or dropped. Otherwise `arrived` is called before the new
 * scene is drawn or saved, and what it does to the view is undone with the command.
 */
export function act(command: Command, gesture = newId(), arrived?: () => void) {
  const then = keepFitted.peek() && changesObjective(command) ? refit(command) : undefined;
  return new Promise<Report | undefined>((resolve) =>
    send(command, gesture, then, (result) => {
      if (result === "dropped") return resolve(undefined);
      if (result.refusal) refuse(result.refusal);
      else conclude(command, gesture, result.value, arrived);
      resolve(result.value);
    }),
  );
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
