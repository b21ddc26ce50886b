// Plays a lesson on the live page.

import { computed, effect, signal } from "@preact/signals";
import type { Command } from "curvature-lab";
import * as v from "valibot";
import { call, forgetHistory, newId, summary } from "../engine/client";
import { askOnce } from "../engine/use-answer";
import { type Message, message, t } from "../locales";
import { saveChanges } from "../share/autosave";
import { resume, wholeWork } from "../share/work";
import { act } from "../state/act";
import { closeDialog } from "../state/dialog";
import { currentDocument, newDocument } from "../state/document";
import { LESSON, type Lesson } from "../state/lesson/format";
import { measure, type Situation } from "../state/lesson/measures";
import { inLanguage, playing, screenShown } from "../state/lesson/progress";
import { explainRefusal } from "../state/refusals";
import { noting } from "../state/side-effects";
import { both, refuse, say, status, warn } from "../state/status";
import { applyView, currentView } from "../state/view";
import { setBookmark } from "./bookmarks";
import { expand, holds, route } from "./route";

/** Whether the screen's task has been done. Once it has, wandering off does not undo that. */
export const done = signal(false);
const arranging = signal(0);

export const currentScreen = () => playing.value?.lesson.screens[playing.value.screen];

const titleOf = (lesson: Lesson) => t("work.fromLesson", { title: inLanguage(lesson.title) });

/** Sets a screen up as one action, so that Undo brings back what the student had made before it. */
async function arrange(screen: number, commands: Command[], view: object) {
  const gesture = newId();
  arranging.value++;
  let failure: Message | undefined;
  const carryOut = async (command: Command) => {
    const report = await act(command, gesture);
    if (!report) failure ??= status.peek().reason;
    return report;
  };
  const reports = await Promise.all(commands.map(carryOut));
  const show = () => {
    screenShown.value = screen;
    applyView(view);
  };
  const last = reports.findLast((report) => report?.changed);
  if (last) noting(last, show);
  else show();
  arranging.value--;
  if (failure) warn(both(message("lesson.unarranged", { number: screen + 1 }), failure));
  return reports.every(Boolean);
}

export async function goTo(screen: number) {
  const lesson = playing.peek()?.lesson;
  if (!lesson?.screens[screen]) return;
  // Work that the student has given a name stays as it is under that name.
  if (currentDocument.peek().name !== titleOf(lesson)) {
    await saveChanges();
    currentDocument.value = newDocument(titleOf(lesson));
  }
  const { commands, view } = route(lesson, screen);
  setBookmark(lesson, screen);
  done.value = false;
  if (await arrange(screen, commands, view))
    say(message("lesson.at", { number: screen + 1, count: lesson.screens.length }));
}

/** Does the task, from the screen's own set-up. */
export async function showMe() {
  const [now, task] = [playing.peek(), currentScreen()?.task];
  if (!now || !task) return;
  const { commands, view } = route(now.lesson, now.screen, true);
  const arranged = await arrange(now.screen, commands, view);
  if (arranged && !task.commands) say(message("lesson.shown"));
}

export async function startLesson(lesson: Lesson, screen = 0) {
  closeDialog();
  saveChanges();
  const whole = await wholeWork();
  if (!whole) return;
  currentDocument.value = newDocument(titleOf(lesson));
  playing.value = { lesson, screen, before: whole.playing?.before ?? whole.work };
  const arranged = goTo(screen);
  // The work from before the lesson comes back by leaving it, and not by Undo.
  forgetHistory();
  await arranged;
}

export async function leaveLesson() {
  const before = playing.peek()?.before;
  if (!before) return;
  saveChanges();
  if (await resume({ document: newDocument(""), ...before })) say(message("work.restored"));
  else playing.value = undefined;
}

/** `data` as a lesson whose scenes all open and whose commands are all known. Otherwise the status line says what is wrong with it. */
export async function checkedLesson(data: unknown) {
  const { success, output, issues } = v.safeParse(LESSON, data);
  if (!success) {
    const [list, index] = issues[0].path ?? [];
    const isInScreen = list?.key === "screens" && typeof index?.key === "number";
    return void refuse(
      isInScreen
        ? message("lesson.malformedScreen", { number: Number(index.key) + 1 })
        : message("lesson.malformed"),
    );
  }
  if (output.screens.length === 0) return void refuse(message("lesson.malformed"));
  for (const [index, { scene, commands = [], task }] of output.screens.entries()) {
    const once = [...commands, ...(task?.commands ?? [])].map((command) => ({ ...command, times: 1 }));
    const { refusal } = await call("checkScreen", scene, expand(once));
    if (refusal)
      return void refuse(both(message("lesson.unarranged", { number: index + 1 }), explainRefusal(refusal)));
  }
  return output;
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

// Undo can change the screen too.
computed(() => screenShown.value).subscribe(() => (done.value = false));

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
