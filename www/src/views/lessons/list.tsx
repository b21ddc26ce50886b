import * as v from "valibot";
import { bookmarkOf } from "../../lessons/bookmarks";
import { builtIn } from "../../lessons/built-in";
import { openDraft } from "../../lessons/drafts";
import { openLesson, startLesson } from "../../lessons/player";
import { handedOut } from "../../share/handout";
import { type Entry, readContents } from "../../share/storage/database";
import { stored } from "../../share/storage/tab";
import { dialog } from "../../state/dialog";
import { LESSON, type Lesson } from "../../state/lesson/format";
import { inLanguage } from "../../state/lesson/progress";
import { FileButton } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";
import { DocumentList, nameOf, Opener, useDocuments, whenSaved } from "../dialogs/documents";
import { openFile } from "../opening/import";
import { Dialog } from "../parts/dialog";
import { Builder } from "./builder";

function LessonButton({ lesson, number }: { lesson: Lesson; number: number }) {
  const mark = bookmarkOf(lesson);
  const resume = mark < lesson.screens.length - 1 ? mark : 0;
  return (
    <button type="button" class="listed" onClick={() => startLesson(lesson, resume)}>
      <span class="spacer">
        {number}. {inLanguage(lesson.title)}
      </span>
      {mark > 0 && <span class="hint">{resume ? `${resume + 1}/${lesson.screens.length}` : "✓"}</span>}
    </button>
  );
}

async function edit({ key }: Entry) {
  await openDraft(key);
  dialog.value = <Builder />;
}

async function play(entry: Entry) {
  await (entry.count === 0 ? edit(entry) : openLesson(await stored(() => readContents(entry.key))));
}

export function LessonList() {
  const { entries, change } = useDocuments("lesson");
  const given = handedOut()?.lesson;
  return (
    <Dialog title="lessons.label">
      {[...builtIn(), ...(v.is(LESSON, given) ? [given] : [])].map((lesson, i) => (
        <LessonButton key={i} lesson={lesson} number={i + 1} />
      ))}
      <div class="choices">
        <button type="button" onClick={() => (dialog.value = <Builder />)}>
          <T k="builder.open" />
        </button>
        <FileButton label="lessons.file" open={openFile} />
      </div>
      {Boolean(entries?.length) && (
        <h3>
          <T k="lessons.own" />
        </h3>
      )}
      <DocumentList entries={entries} change={change}>
        {(entry) => (
          <>
            <Opener entry={entry} open={() => play(entry)}>
              <T k="lessons.entry" when={whenSaved(entry)} count={entry.count} />
            </Opener>
            <IconButton
              icon="edit"
              label="lessons.edit"
              args={{ name: nameOf(entry) }}
              onClick={() => edit(entry)}
            />
          </>
        )}
      </DocumentList>
    </Dialog>
  );
}
