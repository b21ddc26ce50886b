// The screen of the lesson that is being played.

import { useState } from "preact/hooks";
import { currentScreen, done, goTo, leaveLesson, showMe } from "../../lessons/player";
import { t } from "../../locales";
import type { Lesson, Text } from "../../state/lesson/format";
import { inLanguage, playing } from "../../state/lesson/progress";
import { Choice } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { Marked, T } from "../../ui/text";

export function Caption({ lesson, text }: { lesson: Lesson; text: Text }) {
  return lesson.markup ? <Marked text={inLanguage(text)} /> : <span>{inLanguage(text)}</span>;
}

function Guess({ lesson, choices }: { lesson: Lesson; choices: Text[] }) {
  const [guess, setGuess] = useState<number>();
  return (
    <div class="row wrap">
      {choices.map((choice, i) => (
        <Choice key={i} on={guess === i} pick={() => setGuess(i)}>
          <Caption lesson={lesson} text={choice} />
        </Choice>
      ))}
    </div>
  );
}

export function LessonCard() {
  const [now, screen] = [playing.value, currentScreen()];
  if (!now || !screen) return null;
  const { lesson, screen: index } = now;
  const { phase, text, choices, task } = screen;
  const last = index === lesson.screens.length - 1;
  return (
    <section class="lesson" aria-label={inLanguage(lesson.title) || t("lessons.label")}>
      <div class="caption-text" aria-live="polite">
        {phase && <strong class="phase">{t(`phase.${phase}`)}</strong>}
        <Caption lesson={lesson} text={text} />
        {task && done.value && <strong class="verdict">{t(last ? "lesson.right" : "lesson.done")}</strong>}
      </div>
      {choices && <Guess key={index} lesson={lesson} choices={choices} />}
      <div class="row wrap">
        <IconButton icon="close" label="lesson.leave" onClick={leaveLesson} />
        <IconButton icon="undo" label="lesson.reset" onClick={() => goTo(index)} />
        <IconButton
          icon="left"
          label="lesson.previous"
          disabled={index === 0}
          onClick={() => goTo(index - 1)}
        />
        <span class="spacer hint">
          {index + 1}/{lesson.screens.length}
        </span>
        {(task?.commands || task?.view) && !done.value && (
          <button type="button" onClick={showMe}>
            <T k="lesson.showMe" />
          </button>
        )}
        <button
          type="button"
          class={task && !done.value ? "" : "primary"}
          onClick={last ? leaveLesson : () => goTo(index + 1)}
        >
          <T k={last ? "lesson.finish" : "lesson.next"} />
        </button>
      </div>
    </section>
  );
}
