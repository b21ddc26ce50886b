// Which tab this is, and which documents it has open. Both last through a reload.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { randomId } from "../../state/document";
import { database, type Key } from "./database";

/** Pages opened from files can share one storage. */
const NAME = `curvature-lab:place:${location.pathname}`;

const KEY = v.optional(v.tuple([v.string(), v.string()]));
const PLACE = v.object({
  tab: v.string(),
  reloads: v.number(),
  /** Set as the page goes. A duplicated tab copies this record while the page is still there. */
  left: v.boolean(),
  work: KEY,
  lesson: KEY,
  /** The stamp of what was handed out inside the page, if anything was. */
  handout: v.optional(v.number()),
});
type Place = v.InferOutput<typeof PLACE>;

let place: Place = { tab: randomId(), reloads: 0, left: false };

/** Set the first time that something could not be kept. */
export const storageFailed = signal(false);

/** Gives nothing, and says so, if storage is blocked or full. */
export async function stored<T>(use: () => T | Promise<T>) {
  try {
    return await use();
  } catch {
    storageFailed.value = true;
  }
}

export function notePlace(change: Partial<Place>) {
  place = { ...place, ...change };
  return stored(() => sessionStorage.setItem(NAME, JSON.stringify(place)));
}

/** This tab's key for a document. */
export const ownKey = (id: string): Key => [place.tab, id];

/** The id to carry on under: the document's own if this tab wrote it, and otherwise a new one. */
export const idToContinue = ([tab, id]: Key) => (tab === place.tab ? id : randomId());

/** Only one page can take over from the one that left, however many copies of its record there are. */
async function takeOver({ tab, reloads }: Place) {
  const { store } = (await database()).transaction("reloads", "readwrite");
  const isFirst = ((await store.get(tab)) ?? 0) === reloads;
  if (isFirst) await store.put(reloads + 1, tab);
  return isFirst;
}

/** What this tab had open before a reload, or what the tab that it is a duplicate of has. */
export async function findPlace() {
  const record = await stored(() => JSON.parse(sessionStorage.getItem(NAME) ?? "null"));
  const before = v.is(PLACE, record) ? record : undefined;
  const reloaded = before?.left && (await stored(() => takeOver(before)));
  if (reloaded) place = { ...place, tab: before.tab, reloads: before.reloads + 1 };
  await notePlace({ work: before?.work, lesson: before?.lesson, handout: before?.handout });
  addEventListener("pagehide", () => notePlace({ left: true }));
  addEventListener("pageshow", () => notePlace({ left: false }));
  return { ...before, duplicated: before !== undefined && !reloaded };
}
