// Moving on to other work, which leaves the present work in a document of its own.

import type { Command } from "curvature-lab";
import { newId } from "../engine/client";
import { act } from "../state/act";
import { currentDocument, type DocumentName, newDocument } from "../state/document";
import { type Playing, playing } from "../state/lesson/progress";
import { applyView } from "../state/view";
import type { Work } from "../state/work";
import { saveChanges } from "./autosave";
import { storageFailed } from "./storage/tab";
import { resume } from "./work";

/** Ends any lesson. If the command is refused, the status line says why and nothing changes. */
function switchBy(command: Command, document: DocumentName, arrived?: () => void) {
  saveChanges();
  return act(command, newId(), () => {
    playing.value = undefined;
    currentDocument.value = document;
    arrived?.();
  });
}

/** Work without a view leaves the page as it is. */
export async function switchTo({ scene, view }: Work, document: DocumentName) {
  const show = () => view !== undefined && applyView(view);
  return Boolean(await switchBy({ type: "open", json: scene }, document, show));
}

/** Goes back to a kept document, with its own Undo. If the present one cannot be kept, Undo leads to that instead. */
export async function returnTo(work: Work & { document: DocumentName }, lesson?: Playing) {
  await saveChanges();
  return storageFailed.peek() ? switchTo(work, work.document) : resume(work, lesson);
}

/** Within a lesson, one of the page's own scenes is one more thing to try, and the lesson goes on. */
export function tryOut(command: Command, name: string, arrived?: () => void) {
  return playing.peek() ? act(command, newId(), arrived) : switchBy(command, newDocument(name), arrived);
}
