// Work that is kept in this browser.

import * as v from "valibot";
import { PLAYING } from "../state/lesson/progress";
import { WORK } from "../state/work";
import { type Key, readContents, readEntry } from "./storage/database";
import { idToContinue, stored } from "./storage/tab";

const CONTENTS = v.object({ ...WORK.entries, playing: v.fallback(v.optional(PLAYING), undefined) });

/** The work under `key`, with the document that this tab would carry it on in. */
export function readWork(key: Key) {
  return stored(async () => {
    const [entry, contents] = await Promise.all([readEntry(key), readContents(key)]);
    const { success, output } = v.safeParse(CONTENTS, contents);
    if (!entry || !success) return undefined;
    return { ...output, document: { id: idToContinue(key), name: entry.name, source: entry.source } };
  });
}
