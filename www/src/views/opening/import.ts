// Files and pasted cells coming in: a table of points, or a scene.

import type { Refusal } from "curvature-lab";
import { checkedLesson, openLesson } from "../../lessons/player";
import { message } from "../../locales";
import { handoutText } from "../../share/handout";
import { MOST_BYTES } from "../../share/packing";
import { switchTo } from "../../share/switch";
import { closeDialog } from "../../state/dialog";
import { newDocument } from "../../state/document";
import { refuse } from "../../state/status";
import { importHeldOut, importTable } from "./tables";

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

/** JSON with none of these fields was saved by another program. */
const OWN_FIELDS = /"(version|points|scene|screens)"\s*:/;

/** A lesson, a hand-out's work or a scene. */
async function openJson(text: string, source: string) {
  if (!OWN_FIELDS.test(text)) return importTable(text, source);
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
  if (bytes) await importHeldOut(bytes, file.name);
}
