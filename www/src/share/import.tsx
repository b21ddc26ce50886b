// Files and pasted cells coming in: a table of points, or a scene.

import type { Columns, Decimal, Refusal, Scene } from "curvature-lab";
import { call, summary } from "../engine/client";
import type { Calls } from "../engine/worker/calls";
import { checkedLesson, openLesson } from "../lessons/player";
import { message } from "../locales";
import { act, fitNow } from "../state/act";
import { closeDialog, dialog } from "../state/dialog";
import { newDocument } from "../state/document";
import { explainRefusal } from "../state/refusals";
import { both, refuse, say } from "../state/status";
import { keepFitted } from "../state/stepping";
import { ColumnChooser } from "../views/dialogs/column-chooser";
import { handoutText } from "./handout";
import { MOST_BYTES } from "./packing";
import { switchTo } from "./switch";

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
    if (!(await switchTo({ scene: JSON.stringify(scene).replace("[]", points) }, newDocument(source))))
      return;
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

/** The engine names the fault in JSON that does not parse. */
function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A lesson, a hand-out's work or a scene. */
async function openJson(text: string, source: string) {
  const data = parsed(text);
  if (data.screens) return openLesson(data);
  const isHandout = typeof data.scene === "string";
  if (isHandout && data.lesson) return openLesson(data.lesson);
  const scene = isHandout ? String(data.scene) : text;
  if (await switchTo({ scene, view: data.view }, newDocument(source))) closeDialog();
}

export function openText(text: string, source: string) {
  return /^\s*\{/.test(text) ? openJson(text, source) : importTable(text, source);
}

/** The JSON that a file is, or that a page was saved with. A table has none. */
function jsonIn(bytes: Uint8Array, name: string) {
  const [opening, text] = [
    new TextDecoder().decode(bytes.subarray(0, 200)),
    () => new TextDecoder().decode(bytes),
  ];
  if (/^\s*\{/.test(opening) || name.endsWith(".json")) return text();
  return /^<!doctype html>/i.test(opening)
    ? handoutText(new DOMParser().parseFromString(text(), "text/html"))
    : undefined;
}

export async function openFile(file: File) {
  const bytes = await bytesOf(file);
  if (!bytes) return;
  const json = jsonIn(bytes, file.name);
  await (json === undefined ? importTable(bytes, file.name) : openJson(json, file.name));
}

/** The lesson in a lesson file or a hand-out. If there is none, the status line says why. */
export async function lessonIn(file: File) {
  const bytes = await bytesOf(file);
  if (!bytes) return;
  const data = parsed(jsonIn(bytes, file.name) ?? "");
  return checkedLesson(typeof data.scene === "string" ? data.lesson : data);
}

export async function openHeldOut(file: File) {
  const bytes = await bytesOf(file);
  if (bytes)
    await read(bytes, ({ points, heldOut = [], classes }) =>
      act({ type: "setHeldOut", points: [...JSON.parse(points), ...heldOut], classes }),
    );
}
