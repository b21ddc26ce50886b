// The browser's store of documents: scenes with their history, and lessons that are being written.
//
// A document's key begins with the tab that wrote it, and a tab writes only under its own name. So
// no tab can overwrite another's work: carrying on from it makes a new document.

import type { Choices, ModelSpec } from "curvature-lab";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export type Key = [tab: string, id: string];

/** What a list shows of a document, without reading it. */
export interface Entry {
  key: Key;
  kind: "work" | "lesson";
  name: string;
  time: number;
  /** Equal for copies of one scene or lesson. */
  stamp: number;
  /** Its points, or its screens. */
  count: number;
  /** Absent for a lesson, and for a scene in a format that this release cannot read. */
  model?: ModelSpec;
  /** The id of the table that its points were read from. */
  source?: string;
}

/** A table as it came in, with what the user decided about it. */
export interface Source {
  name: string;
  contents: Uint8Array | string;
  choices: Choices;
}

interface Schema extends DBSchema {
  entries: { key: Key; value: Entry };
  contents: { key: Key; value: unknown };
  sources: { key: string; value: Source };
  /** The screen last seen of each lesson. */
  bookmarks: { key: string; value: number };
  /** How many times each tab has been reloaded. */
  reloads: { key: string; value: number };
  /** The time of each autosave of release 0.1 that has been brought over. */
  migrated: { key: string; value: number };
}

/** A browser that never answers must not keep the page from starting. */
const PATIENCE_MS = 5000;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function open() {
  const opened = openDB<Schema>("curvature-lab", 1, {
    upgrade(made) {
      made.createObjectStore("entries", { keyPath: "key" });
      for (const name of ["contents", "sources", "bookmarks", "reloads", "migrated"] as const)
        made.createObjectStore(name);
    },
    // A later release in another tab is waiting to upgrade it.
    blocking: () => opened.then((connection) => connection.close()),
    terminated: () => (opening = undefined),
  });
  return Promise.race([opened, new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS))]);
}

/** Rejects where storage is blocked. */
export function database() {
  opening ??= open();
  return opening;
}

/** A document that exists keeps its name, which the user may have changed, unless `naming` is set. */
export async function writeDocument(entry: Entry, contents: unknown, naming = false) {
  const transaction = (await database()).transaction(["entries", "contents"], "readwrite");
  const entries = transaction.objectStore("entries");
  async function write() {
    const old = await entries.get(entry.key);
    await transaction.objectStore("contents").put(contents, entry.key);
    await entries.put(old && !naming ? { ...entry, name: old.name } : entry);
  }
  await Promise.all([write(), transaction.done]);
}

export const readEntry = async (key: Key) => (await database()).get("entries", key);

export const readContents = async (key: Key) => (await database()).get("contents", key);

const areCopies = (a: Entry, b: Entry) => a.kind === b.kind && a.stamp === b.stamp && a.name === b.name;

/** Newest first. Of several copies of one thing, only the newest. */
export async function listDocuments(kind: Entry["kind"]) {
  const all = await (await database()).getAll("entries");
  const entries = all.filter((entry) => entry.kind === kind).sort((a, b) => b.time - a.time);
  return entries.filter((entry, place) => entries.findIndex((other) => areCopies(entry, other)) === place);
}

/** `withCopies` renames the copies too, which the list shows as this one. */
export async function renameDocument(entry: Entry, name: string, withCopies: boolean) {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  for (const copy of await store.getAll()) {
    if (withCopies ? areCopies(entry, copy) : copy.key.join() === entry.key.join())
      store.put({ ...copy, name });
  }
  await done;
}

/** Deletes a document with its copies, and gives the function that brings it back. */
export async function deleteDocument(entry: Entry) {
  const transaction = (await database()).transaction(["entries", "contents", "sources"], "readwrite");
  const [entries, contents] = [transaction.objectStore("entries"), transaction.objectStore("contents")];
  const sources = transaction.objectStore("sources");
  const deleted = await contents.get(entry.key);
  const source = entry.source ? await sources.get(entry.source) : undefined;
  const all = await entries.getAll();
  const stillUsed = all.filter((other) => !areCopies(entry, other)).map((other) => other.source);
  for (const copy of all.filter((other) => areCopies(entry, other))) {
    entries.delete(copy.key);
    contents.delete(copy.key);
    if (copy.source && !stillUsed.includes(copy.source)) sources.delete(copy.source);
  }
  await transaction.done;
  return async () => {
    if (source) await (await database()).put("sources", source, entry.source);
    await writeDocument(entry, deleted);
  };
}
