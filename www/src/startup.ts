// What the page opens on: this tab's work, a hand-out's, or the latest; and then any link.

import { call, summary } from "./engine/client";
import { loadBookmarks } from "./lessons/bookmarks";
import { openDraft } from "./lessons/drafts";
import { openLesson } from "./lessons/player";
import { message, t } from "./locales";
import { LANGUAGES, language } from "./locales/languages";
import { keepSaving, save } from "./share/autosave";
import { readWork } from "./share/earlier";
import { handedOut, handoutText } from "./share/handout";
import { addressWith, linkParameters, workInLink } from "./share/link";
import { type Key, listDocuments } from "./share/storage/database";
import { migrate } from "./share/storage/migrate";
import { stampOf } from "./share/storage/stamp";
import { findPlace, notePlace, stored } from "./share/storage/tab";
import { switchTo } from "./share/switch";
import { resume } from "./share/work";
import { showAll } from "./state/camera";
import { currentDocument, newDocument } from "./state/document";
import { embedded, started } from "./state/layout";
import { keepLanguageForTab } from "./state/preferences";
import { preset, presets } from "./state/preset";
import { say } from "./state/status";

function followLanguage() {
  const chosen = LANGUAGES.find((known) => known === linkParameters().get("lang"));
  if (!chosen) return;
  language.value = chosen;
  if (!embedded.peek()) keepLanguageForTab();
}

async function followLink() {
  followLanguage();
  const { hash } = location;
  const work = await workInLink(linkParameters());
  const opened = work && (await switchTo(work, newDocument(t("work.fromLink"))));
  if (!opened || embedded.peek()) return;
  // Otherwise a reload would bring the link's scene back in place of what was made of it.
  save().then(() => location.hash === hash && history.replaceState(null, "", addressWith()));
}

/** What the browser's storage holds for this tab. It is looked up while the engine starts. */
async function lookUp() {
  const [place, old] = await Promise.all([findPlace(), stored(migrate)]);
  const [work, lesson] = await Promise.all(
    (["work", "lesson"] as const).map(async (kind) => (await stored(() => listDocuments(kind)))?.[0]?.key),
  );
  return {
    place,
    own: { work: place.work ?? old?.work, lesson: place.lesson ?? old?.lesson },
    latest: { work, lesson },
  };
}

async function resumeDocument(key?: Key) {
  const work = key && (await readWork(key));
  if (!work || !(await resume(work, work.playing))) return false;
  notePlace({ work: key });
  say(message("work.restored"));
  return true;
}

async function restore({ place, own, latest }: Awaited<ReturnType<typeof lookUp>>) {
  await Promise.all([openDraft(own.lesson ?? latest.lesson), loadBookmarks()]);
  const [given, text] = [handedOut(), handoutText()];
  const handout = text === undefined ? undefined : stampOf(text);
  // When a hand-out has been corrected, what was made of the old one is left under Earlier work.
  const isCurrent = handout === place.handout;
  await notePlace({ handout, work: undefined });
  if (isCurrent && (await resumeDocument(own.work))) {
    // The original goes on changing its document, so a duplicate needs one of its own at once.
    if (place.duplicated) await save();
  } else if (given) {
    await resume({ ...given, document: newDocument(t("work.fromHandout")) });
    if (given.lesson) await openLesson(given.lesson);
  } else await resumeDocument(latest.work);
}

export async function start() {
  embedded.value = linkParameters().get("embed")?.split(",");
  followLanguage();
  const [offered, found] = await Promise.all([call("presets"), embedded.peek() ? undefined : lookUp()]);
  presets.value = offered.value ?? [];
  preset.value = presets.peek()[0];
  currentDocument.value = newDocument(t("shape.blobs"));
  showAll(summary.peek());
  if (found) await restore(found);
  keepSaving();
  await followLink();
  addEventListener("hashchange", followLink);
  started.value = true;
}
