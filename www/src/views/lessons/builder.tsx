// A lecturer's own lesson: scenes from the page, each with a caption.

import { useEffect } from "preact/hooks";
import { changeDraft, draft, earlierDrafts, startDraft, undoDraft } from "../../lessons/drafts";
import { startLesson } from "../../lessons/player";
import { t } from "../../locales";
import { language } from "../../locales/languages";
import { download } from "../../share/download";
import { handout } from "../../share/handout";
import { currentWork } from "../../share/work";
import type { Screen, Text } from "../../state/lesson/format";
import { inLanguage } from "../../state/lesson/progress";
import { Check, FileButton, Select } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";
import { lessonIn } from "../opening/import";
import { Dialog } from "../parts/dialog";

const TASKS = {
  none: undefined,
  mistakes: { until: [{ measure: "mistakes", most: 0 }] },
  gradient: {
    until: [
      { measure: "gradient", most: 1e-4 },
      { measure: "negatives", most: 0 },
    ],
  },
} satisfies Record<string, Screen["task"]>;

const setScreens = (screens: Screen[], typedIn?: string) =>
  changeDraft({ ...draft.peek(), screens }, typedIn);

/** A text in two languages keeps the one that is not on show. */
const rewritten = (text: Text, words: string) =>
  typeof text === "string" ? words : { ...text, [language.peek()]: words };

async function thePage() {
  const { scene, view } = await currentWork();
  return { scene: JSON.parse(scene), view: view as Screen["view"] };
}

async function addScreen() {
  const page = await thePage();
  setScreens([...draft.peek().screens, { text: "", ...page }]);
}

async function editFile(file: File) {
  const lesson = await lessonIn(file);
  if (lesson) startDraft(lesson);
}

function TaskChoice({ task, set }: { task: Screen["task"]; set(task: Screen["task"]): void }) {
  const options = Object.entries(TASKS).map(([name, known]): [Screen["task"], string] => [
    JSON.stringify(known) === JSON.stringify(task) ? task : known,
    t(`builder.task.${name as keyof typeof TASKS}`),
  ]);
  if (!options.some(([option]) => option === task)) options.push([task, t("builder.task.own")]);
  return <Select name={t("builder.task")} value={task} options={options} set={set} />;
}

function ScreenEditor({ screen, index }: { screen: Screen; index: number }) {
  const { screens } = draft.value;
  const change = (part: Partial<Screen>, typedIn?: string) =>
    setScreens(draft.peek().screens.with(index, { ...screen, ...part }), typedIn);
  return (
    <>
      <textarea
        rows={2}
        maxLength={2000}
        aria-label={t("builder.caption", { number: index + 1 })}
        placeholder={t("builder.caption", { number: index + 1 })}
        value={inLanguage(screen.text)}
        onInput={(event) =>
          change({ text: rewritten(screen.text, event.currentTarget.value) }, `caption ${index}`)
        }
      />
      <div class="row builder-row">
        <TaskChoice task={screen.task} set={(task) => change({ task })} />
        <IconButton icon="present" label="builder.show" onClick={() => startLesson(draft.peek(), index)} />
        <IconButton
          icon="fit"
          label="builder.replace"
          onClick={async () => change({ ...(await thePage()), commands: undefined })}
        />
        <IconButton
          icon="up"
          label="builder.earlier"
          disabled={index === 0}
          onClick={() =>
            setScreens(screens.with(index, screens[index - 1] as Screen).with(index - 1, screen))
          }
        />
        <IconButton
          icon="remove"
          label="builder.remove"
          onClick={() => setScreens(screens.toSpliced(index, 1))}
        />
      </div>
    </>
  );
}

/** Inside a text box, the browser's own Undo has the key. */
function undoByKey(event: KeyboardEvent) {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text]");
  if (!isUndo || isTyping || earlierDrafts.peek().length === 0) return;
  event.preventDefault();
  undoDraft();
}

export function Builder() {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  const lesson = draft.value;
  const empty = lesson.screens.length === 0;
  return (
    <Dialog title="builder.title">
      <T k="builder.hint" />
      <div class="row builder-row">
        <T k="builder.name" />
        <input
          type="text"
          maxLength={200}
          aria-label={t("builder.name")}
          value={inLanguage(lesson.title)}
          onInput={(event) =>
            changeDraft({ ...lesson, title: rewritten(lesson.title, event.currentTarget.value) }, "title")
          }
        />
        <IconButton
          icon="undo"
          label="builder.undo"
          disabled={earlierDrafts.value.length === 0}
          onClick={undoDraft}
        />
      </div>
      {lesson.screens.map((screen, index) => (
        <ScreenEditor key={index} screen={screen} index={index} />
      ))}
      <button type="button" class="primary" disabled={lesson.screens.length >= 100} onClick={addScreen}>
        <T k="builder.add" />
      </button>
      <Check
        label="builder.markup"
        on={lesson.markup ?? false}
        set={(markup) => changeDraft({ ...lesson, markup })}
      />
      <div class="row wrap">
        <button type="button" disabled={empty} onClick={() => startLesson(lesson)}>
          <T k="builder.play" />
        </button>
        <button
          type="button"
          disabled={empty}
          onClick={() => download("lesson.json", JSON.stringify(lesson))}
        >
          <T k="builder.file" />
        </button>
        <button
          type="button"
          disabled={empty}
          onClick={async () => download("lesson.html", handout({ ...(await currentWork()), lesson }))}
        >
          <T k="builder.page" />
        </button>
      </div>
      <hr />
      <div class="row wrap">
        <button type="button" disabled={empty && !lesson.title} onClick={() => startDraft()}>
          <T k="builder.new" />
        </button>
        <FileButton label="builder.editFile" open={editFile} />
      </div>
    </Dialog>
  );
}
