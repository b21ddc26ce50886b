// The tables that documents were read from, kept so that a reading can be reopened.

import { embedded } from "../../state/layout";
import { database, type Source } from "./database";
import { stored } from "./tab";

/** The latest can be reopened even where storage is blocked. */
let latest: { id: string; source: Source } | undefined;

export async function keepSource(id: string, source: Source) {
  latest = { id, source };
  if (!embedded.peek()) await stored(async () => (await database()).put("sources", source, id));
}

export async function readSource(id: string) {
  return latest?.id === id ? latest.source : stored(async () => (await database()).get("sources", id));
}
