// Brings over the autosaves of release 0.1, which were in localStorage and sessionStorage.
//
// They are left where they are, because a hand-out from that release may still be using them.

import * as v from "valibot";
import { call } from "../../engine/client";
import { LESSON } from "../../state/lesson/format";
import { inLanguage } from "../../state/lesson/progress";
import { database, type Key, writeDocument } from "./database";
import { stampOf } from "./stamp";

const SLOTS = "curvature-lab:work:";
const OWN = `curvature-lab:tab:${location.pathname}`;
/** Stands where the name of the tab that wrote a document does. */
const WRITER = "release-0.1";

const json = <T extends v.GenericSchema>(schema: T) => v.pipe(v.string(), v.parseJson(), schema);

const AUTOSAVE = json(
  v.object({
    slot: v.string(),
    time: v.number(),
    scene: v.string(),
    view: v.optional(v.unknown()),
    lessons: v.fallback(
      v.optional(
        v.object({
          playing: v.optional(v.unknown()),
          bookmarks: v.record(v.string(), v.number()),
          draft: LESSON,
        }),
      ),
      undefined,
    ),
  }),
);
type Autosave = v.InferOutput<typeof AUTOSAVE>;

async function bringOver({ slot, time, scene, view, lessons }: Autosave) {
  const store = await database();
  if (((await store.get("migrated", slot)) ?? -1) >= time) return;
  const { value: about } = await call("describe", scene);
  await writeDocument(
    { key: [WRITER, slot], kind: "work", name: "", time, stamp: stampOf(scene), count: 0, ...about },
    { scene, view, playing: lessons?.playing },
  );
  const draft = lessons?.draft;
  if (draft && (draft.screens.length > 0 || draft.title)) {
    const [name, stamp] = [inLanguage(draft.title), stampOf(JSON.stringify(draft))];
    await writeDocument(
      { key: [WRITER, `${slot}:lesson`], kind: "lesson", name, time, stamp, count: draft.screens.length },
      draft,
    );
  }
  for (const [lesson, screen] of Object.entries(lessons?.bookmarks ?? {}))
    await store.put("bookmarks", screen, lesson);
  await store.put("migrated", time, slot);
}

function autosavesIn(texts: (string | null)[]) {
  const results = texts.map((text) => v.safeParse(AUTOSAVE, text));
  return results.flatMap((result) => (result.success ? [result.output] : []));
}

/** Gives the keys of what this very tab had open, if it was last loaded with that release. */
export async function migrate(): Promise<{ work?: Key; lesson?: Key }> {
  const slots = Object.keys(localStorage).filter((name) => name.startsWith(SLOTS));
  const others = autosavesIn(slots.map((name) => localStorage.getItem(name)));
  // A duplicated tab shared its original's slot, so this tab's copy gets a slot of its own.
  const [own] = autosavesIn([sessionStorage.getItem(OWN)]).map((one) => ({
    ...one,
    slot: `${one.slot}:${one.time}`,
  }));
  for (const autosave of others.sort((a, b) => a.time - b.time)) await bringOver(autosave);
  if (!own) return {};
  await bringOver(own);
  return { work: [WRITER, own.slot], lesson: [WRITER, `${own.slot}:lesson`] };
}
