import { builtIn } from "../../lessons/built-in";
import { startLesson } from "../../lessons/player";
import { bookmarks, inLanguage, nameOf } from "../../lessons/progress";
import { handedOut } from "../../share/handout";
import { openFile } from "../../share/import";
import { dialog } from "../../state/dialog";
import { Dialog } from "../../ui/dialog";
import { FileButton } from "../../ui/fields";
import { T } from "../../ui/text";
import { Builder } from "./builder";

export function LessonList() {
  const own = handedOut()?.lesson;
  return (
    <Dialog title="lessons.label">
      {[...builtIn(), ...(own ? [own] : [])].map((lesson, i) => {
        const mark = bookmarks.value[nameOf(lesson)] ?? 0;
        const resume = mark < lesson.screens.length - 1 ? mark : 0;
        return (
          <button key={i} type="button" class="listed" onClick={() => startLesson(lesson, resume)}>
            <span class="spacer">
              {i + 1}. {inLanguage(lesson.title)}
            </span>
            {mark > 0 && <span class="hint">{resume ? `${resume + 1}/${lesson.screens.length}` : "✓"}</span>}
          </button>
        );
      })}
      <div class="choices">
        <button type="button" onClick={() => (dialog.value = <Builder />)}>
          <T k="builder.open" />
        </button>
        <FileButton label="lessons.file" open={openFile} />
      </div>
    </Dialog>
  );
}
