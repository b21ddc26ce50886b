// Opens a file of points, or a scene.

import type { Scene } from "curvature-lab";
import { call, summary } from "../engine/client";
import { message } from "../locales";
import { act } from "./act";
import { refuse, say } from "./status";

export async function openFile(file: File) {
  if (file.name.endsWith(".json")) return void act({ type: "open", json: await file.text() });
  const { value: table, refusal } = await call("readPoints", new Uint8Array(await file.arrayBuffer()));
  if (refusal) return refuse(refusal);
  const { model, alpha, optimiser } = summary.peek();
  const scene: Scene = { version: 1, ...table, model, alpha, optimiser: { ...optimiser, memory: undefined } };
  if (!(await act({ type: "open", json: JSON.stringify(scene) }))) return;
  say(message("did.import", { count: table.points.length, classes: table.classes.length, file: file.name }));
}

export async function openHeldOut(file: File) {
  const { value: table, refusal } = await call("readPoints", new Uint8Array(await file.arrayBuffer()));
  if (refusal) return refuse(refusal);
  await act({ type: "setHeldOut", points: table.points, classes: table.classes });
}
