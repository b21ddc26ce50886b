// A scene with its view: what a link, an autosave and a handed-out page each hold.

import { call, checkpoint, summary } from "../engine/client";
import { act } from "../state/act";
import { selectedEntry, selectedPoint } from "../state/selection";
import { applyView, currentView } from "./view";

export interface Work {
  /** The text of a scene file. */
  scene: string;
  view?: unknown;
}

export async function sceneText() {
  checkpoint.scene = (await call("sceneText")).value as string;
  return checkpoint.scene;
}

export async function currentWork(): Promise<Work> {
  return { view: currentView(), scene: await sceneText() };
}

/** If the scene is refused, the status line says why and nothing changes. */
export async function openWork({ scene, view }: Work) {
  if (!(await act({ type: "open", json: scene }))) return false;
  applyView(view);
  const [{ points, activeWeights }, entry] = [summary.peek(), selectedEntry.peek()];
  if (3 * (selectedPoint.peek() ?? 0) >= points.length) selectedPoint.value = undefined;
  if (entry && Math.max(entry.row, entry.column) >= activeWeights) selectedEntry.value = undefined;
  return true;
}
