// What the page opens on: this tab's work, a handout's, or the latest; and then any link.

import { signal } from "@preact/signals";
import { call, forgetHistory, summary } from "../engine/client";
import { openLesson } from "../lessons/player";
import { restoreProgress } from "../lessons/progress";
import { message } from "../locales";
import { preset } from "../state/act";
import { showAll } from "../state/camera";
import { embedded } from "../state/layout";
import { LANGUAGES, language } from "../state/preferences";
import { say } from "../state/status";
import { changeSlot, earlierWork, keepSaving, ownWork } from "./autosave";
import { handedOut } from "./handout";
import { linkParameters, workInLink } from "./link";
import { switchTo } from "./switch";
import { openWork, sceneText } from "./work";

export const started = signal(false);

async function followLink() {
  language.value = LANGUAGES.find((known) => known === linkParameters().get("lang")) ?? language.value;
  const work = await workInLink(linkParameters());
  const opened = work && (await switchTo(work));
  // Otherwise a reload would bring the link's scene back in place of what was made of it.
  if (opened && !embedded.peek()) history.replaceState(null, "", location.href.split("#")[0]);
}

async function restore() {
  const [own, given] = [ownWork(), handedOut()];
  const saved = own ?? (given ? undefined : earlierWork()[0]);
  const work = saved ?? given;
  restoreProgress(saved?.lessons);
  if (!work || !(await openWork(work))) return;
  // There was nothing before it, so Undo must not put the opening scene in its place.
  await forgetHistory();
  if (own) changeSlot(own.slot);
  if (saved) say(message("work.restored"));
  else if (given?.lesson) await openLesson(given.lesson);
}

export async function start() {
  embedded.value = linkParameters().get("embed")?.split(",");
  preset.value = (await call("presets")).value?.[0];
  showAll(summary.peek());
  if (!embedded.peek()) await restore();
  keepSaving();
  await followLink();
  sceneText();
  addEventListener("hashchange", followLink);
  started.value = true;
}
