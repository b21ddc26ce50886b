// Files and pasted cells coming in: a table of points, or a scene.

import type { Columns, Decimal, Refusal, Scene } from "curvature-lab";
import { call, summary } from "../engine/client";
import type { Calls } from "../engine/worker/calls";
import { openLesson } from "../lessons/player";
import { message } from "../locales";
import { act, fitNow, keepFitted } from "../state/act";
import { closeDialog, dialog } from "../state/dialog";
import { explainRefusal } from "../state/refusals";
import { both, refuse, say } from "../state/status";
import { ColumnChooser } from "../views/dialogs/column-chooser";
import { MOST_BYTES } from "./packing";
import { putAside } from "./switch";

type Contents = Uint8Array | string;
type Use = (table: ReturnType<Calls["readTable"]>) => unknown;

/** Reads a table, asking the user whatever the reader will not guess. */
async function read(contents: Contents, use: Use, columns?: Columns, decimal?: Decimal) {
  const { value, refusal } = await call("readTable", contents, columns, decimal);
  if (value) {
    closeDialog();
    return use(value);
  }
  if (refusal.code === "columns") {
    dialog.value = <ColumnChooser {...refusal} choose={(chosen) => read(contents, use, chosen, decimal)} />;
  } else if (refusal.code === "ambiguous") {
    closeDialog();
    const reading = (mark: Decimal) => ({
      label: message(`import.${mark}`),
      apply: () => read(contents, use, columns, mark),
    });
    say(explainRefusal(refusal), reading("point"), reading("comma"));
  } else refuse(refusal);
}

function skippedNote(lines: number[]) {
  const listed = lines.slice(0, 8).join(", ") + (lines.length > 8 ? ", …" : "");
  return lines.length > 0 && message("import.skipped", { count: lines.length, lines: listed });
}

async function openScene(json: string) {
  await putAside();
  return act({ type: "open", json });
}

export function importTable(contents: Contents, source: string, credit?: Parameters<typeof both>[1]) {
  return read(contents, async ({ points, count, ...table }) => {
    const { model, alpha, optimiser } = summary.peek();
    const scene: Scene = {
      points: [],
      version: 1,
      ...table,
      model,
      alpha,
      optimiser: { ...optimiser, memory: undefined },
    };
    if (!(await openScene(JSON.stringify(scene).replace("[]", points)))) return;
    if (keepFitted.peek()) fitNow();
    const told = message("did.import", {
      count,
      classes: table.classes.length,
      file: source,
    });
    const raw = {
      label: message("import.raw"),
      apply: () => act({ type: "setScaling", standardise: false }),
    };
    say(both(told, credit ?? skippedNote(table.skipped)), raw);
  });
}

async function bytesOf(file: File) {
  if (file.size > MOST_BYTES)
    return refuse({ code: "limit", limit: "fileBytes", found: file.size } satisfies Refusal);
  return file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => refuse(message("refusal.unreadable")),
  );
}

/** A lesson, or else a scene, which the engine reads and whose faults it names. */
async function openJson(text: string) {
  let data: unknown;
  try {
    data = text.includes('"screens"') && JSON.parse(text);
  } catch {}
  if (Object(data).screens) return openLesson(data);
  if (await openScene(text)) closeDialog();
}

export function openText(text: string, source: string) {
  return /^\s*\{/.test(text) ? openJson(text) : importTable(text, source);
}

export async function openFile(file: File) {
  const bytes = await bytesOf(file);
  if (!bytes) return;
  const isJson =
    /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 200))) || file.name.endsWith(".json");
  await (isJson ? openJson(new TextDecoder().decode(bytes)) : importTable(bytes, file.name));
}

export async function openHeldOut(file: File) {
  const bytes = await bytesOf(file);
  if (bytes)
    await read(bytes, ({ points, classes }) =>
      act({ type: "setHeldOut", points: JSON.parse(points), classes }),
    );
}
