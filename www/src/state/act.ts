// Every change to the scene goes through `act`, which tells the user and the views what came of it.

import type { Command, Report } from "curvature-lab";
import { newId, send, summary } from "../engine/client";
import { message } from "../locales";
import { explainPoorFit } from "./chance";
import { currentDocument } from "./document";
import { follow, followScene } from "./follow";
import { tab } from "./layout";
import { fixes } from "./remedies";
import { noting, travel } from "./side-effects";
import { account, both, refuse, say } from "./status";
import { keepFitted } from "./stepping";

export function fitNow() {
  send({ type: "fit", steps: 1 }, newId(), "always", (result) => {
    if (result !== "dropped" && result.refusal) refuse(result.refusal);
  });
}

/** The last gesture that changed anything. */
let fruitful = -1;

function conclude(command: Command, gesture: number, report: Report, arrived?: () => void) {
  const { type } = command;
  const travels = type === "undo" || type === "redo";
  const earlier = currentDocument.peek();
  const accompany = () => {
    // Undo and Redo put the view back as it was noted, so only the selection has to follow them.
    if (travels) followScene();
    else if (report.changed || report.replaced) follow(command, report);
    arrived?.();
  };
  if (travels) {
    accompany();
    if (report.changed) travel(type, report);
  } else if (report.changed && type !== "resume") noting(report, accompany);
  else accompany();
  // An eraser that runs on over empty ground has still erased what it did.
  if (report.changed || gesture !== fruitful) tell(command, report);
  if (report.changed) fruitful = gesture;
  const { id, name } = currentDocument.peek();
  if (travels && id !== earlier.id)
    say(both(account(command, report), message("did.travelTo", { name: name || message("work.untitled") })));
}

/**
 * Gives nothing if the command was refused or dropped. Otherwise `arrived` is called before the new
 * scene is drawn or saved, and what it does to the view is undone with the command.
 */
export function act(command: Command, gesture = newId(), arrived?: () => void) {
  const refit = keepFitted.peek() ? "afterEdit" : "never";
  return new Promise<Report | undefined>((resolve) =>
    send(command, gesture, refit, (result) => {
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
  const kind = report.cause?.kind;
  if (final && (kind === "chance" || kind === "misfit")) explainPoorFit(kind, act);
}
