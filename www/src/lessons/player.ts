// Plays a lesson on the live page.

import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { call, forgetHistory, newId, summary } from "../engine/client";
import { askOnce } from "../engine/use-answer";
import { message, t } from "../locales";
import { saveChanges } from "../share/autosave";
import { resume, wholeWork } from "../share/work";
import { act } from "../state/act";
import { closeDialog } from "../state/dialog";
import { currentDocument, newDocument } from "../state/document";
import { refuse, say } from "../state/status";
import { applyView, currentView } from "../state/view";
import { setBookmark } from "./bookmarks";
import { expand, holds, LESSON, type Lesson, route } from "./format";
import { measure, type Situation } from "./measures";
import { inLanguage, playing } from "./progress";

/** Whether the screen's task has been done. Once it has, wandering off does not undo that. */
export const done = signal(false);
const arranging = signal(0);

export const currentScreen = () => playing.value?.lesson.screens[playing.value.screen];

async function arrange(commands: ReturnType<typeof expand>, view: object) {
  const gesture = newId();
  arranging.value++;
  const reports = await Promise.all(commands.map((command) => act(command, gesture)));
  applyView(view);
  forgetHistory();
  arranging.value--;
  return reports.every(Boolean);
}

export async function goTo(screen: number) {
  const now = playing.peek();
  if (!now?.lesson.screens[screen]) return;
  const { commands, view } = route(now.lesson, screen);
  const arranged = arrange(commands, view);
  playing.value = { ...now, screen };
  setBookmark(now.lesson, screen);
  done.value = false;
  if (await arranged) say(message("lesson.at", { number: screen + 1, count: now.lesson.screens.length }));
}

/** Does the task, from the screen's own set-up. */
export async function showMe() {
  const [now, task] = [playing.peek(), currentScreen()?.task];
  if (!now || !task) return;
  const { commands, view } = route(now.lesson, now.screen);
  const arranged = await arrange([...commands, ...expand(task.commands)], { ...view, ...task.view });
  if (arranged && !task.commands) say(message("lesson.shown"));
}

export async function startLesson(lesson: Lesson, screen = 0) {
  closeDialog();
  saveChanges();
  const whole = await wholeWork();
  if (!whole) return;
  currentDocument.value = newDocument(t("work.fromLesson", { title: inLanguage(lesson.title) }));
  playing.value = { lesson, screen, before: whole.playing?.before ?? whole.work };
  await goTo(screen);
}

export async function leaveLesson() {
  const before = playing.peek()?.before;
  if (!before) return;
  saveChanges();
  if (await resume({ document: newDocument(""), ...before })) say(message("work.restored"));
  else playing.value = undefined;
}

/** `data` as a lesson whose scenes all open. Otherwise the status line says what is wrong with it. */
export async function checkedLesson(data: unknown) {
  const { success, output, issues } = v.safeParse(LESSON, data);
  if (!success)
    return void refuse(message("lesson.malformed", { field: v.getDotPath(issues[0]) ?? "lesson" }));
  if (output.screens.length === 0) return void refuse(message("lesson.malformed", { field: "screens" }));
  const { refusal } = await call(
    "checkScenes",
    output.screens.flatMap(({ scene }) => scene ?? []),
  );
  return refusal ? void refuse(refusal) : output;
}

export async function openLesson(data: unknown) {
  const lesson = await checkedLesson(data);
  if (lesson) await startLesson(lesson);
}

/** What a clicker's button does: the task if it is still to do, and otherwise the next screen. */
export function advance(by: 1 | -1) {
  const [now, task] = [playing.peek(), currentScreen()?.task];
  if (!now || arranging.peek() > 0) return;
  return by > 0 && !done.peek() && (task?.commands || task?.view) ? showMe() : goTo(now.screen + by);
}

let checks = 0;

effect(() => {
  const [check, task] = [++checks, currentScreen()?.task];
  if (!task || done.value || arranging.value > 0) return;
  const situation: Situation = {
    view: currentView(),
    summary: summary.value,
    ask: async (query) => (await askOnce(query)).value,
  };
  queueMicrotask(async () => {
    for (const condition of task.until) {
      if (!holds(condition, await measure(condition.measure, situation)) || check !== checks) return;
    }
    done.value = true;
  });
});
