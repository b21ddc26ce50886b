// A lecturer's own lesson: scenes from the page, each with a caption.

import type { Screen } from "../../lessons/format";
import { startLesson } from "../../lessons/player";
import { draft, inLanguage } from "../../lessons/progress";
import { t } from "../../locales";
import { download } from "../../share/download";
import { handout } from "../../share/handout";
import { currentWork } from "../../share/work";
import { Dialog } from "../../ui/dialog";
import { Check, Select, TextBox } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";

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

const setScreens = (screens: Screen[]) => (draft.value = { ...draft.value, screens });

async function addScreen() {
  const { scene, view } = await currentWork();
  setScreens([...draft.value.screens, { text: "", scene: JSON.parse(scene), view: view as Screen["view"] }]);
}

function ScreenEditor({ screen, index }: { screen: Screen; index: number }) {
  const { screens } = draft.value;
  const change = (part: Partial<Screen>) => setScreens(screens.with(index, { ...screen, ...part }));
  const names = Object.keys(TASKS) as (keyof typeof TASKS)[];
  const task = names.find((name) => name === screen.task?.until[0]?.measure) ?? "none";
  return (
    <>
      <textarea
        rows={2}
        maxLength={2000}
        aria-label={t("builder.caption", { number: index + 1 })}
        placeholder={t("builder.caption", { number: index + 1 })}
        value={inLanguage(screen.text)}
        onInput={(event) => change({ text: event.currentTarget.value })}
      />
      <div class="row builder-row">
        <Select
          name={t("builder.task")}
          value={task}
          options={names.map((name) => [name, t(`builder.task.${name}`)])}
          set={(name) => change({ task: TASKS[name] })}
        />
        <span class="spacer" />
        <IconButton
          icon="up"
          label="builder.earlier"
          disabled={index === 0}
          onClick={() =>
            setScreens(screens.with(index, screens[index - 1] as Screen).with(index - 1, screen))
          }
        />
        <IconButton
          icon="close"
          label="builder.remove"
          onClick={() => setScreens(screens.toSpliced(index, 1))}
        />
      </div>
    </>
  );
}

export function Builder() {
  const lesson = draft.value;
  const empty = lesson.screens.length === 0;
  return (
    <Dialog title="builder.title">
      <T k="builder.hint" />
      <div class="row builder-row">
        <T k="builder.name" />
        <TextBox
          name={t("builder.name")}
          value={inLanguage(lesson.title)}
          set={(title) => (draft.value = { ...lesson, title: title.slice(0, 200) })}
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
        set={(markup) => (draft.value = { ...lesson, markup })}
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
    </Dialog>
  );
}
