import { useState } from "preact/hooks";
import { message, t } from "../../locales";
import { readWork } from "../../share/earlier";
import { type Entry, readEntry, renameDocument } from "../../share/storage/database";
import { ownKey } from "../../share/storage/tab";
import { returnTo } from "../../share/switch";
import { currentWork, saveFile } from "../../share/work";
import { closeDialog } from "../../state/dialog";
import { currentDocument } from "../../state/document";
import { modelName } from "../../state/models";
import { refuse } from "../../state/status";
import { TextBox } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { Says, T } from "../../ui/text";
import { Dialog } from "../parts/dialog";
import { DocumentList, nameOf, Opener, useDocuments, whenSaved } from "./documents";

function description(entry: Entry) {
  const { count, model } = entry;
  const when = whenSaved(entry);
  return model
    ? message("work.entry", { when, count, model: modelName(model, 1) })
    : message("work.newer", { when });
}

async function open({ key }: Entry) {
  const work = await readWork(key);
  if (!work) refuse(message("work.gone"));
  else if (await returnTo(work, work.playing)) closeDialog();
}

async function saveAsFile(entry: Entry) {
  const work = await readWork(entry.key);
  if (work) saveFile(work, nameOf(entry));
  else refuse(message("work.gone"));
}

export function EarlierWork() {
  const { entries, change } = useDocuments("work");
  const [renaming, setRenaming] = useState<string>();
  const { id } = currentDocument.value;
  const isCurrent = ({ key }: Entry) => key.join() === ownKey(id).join();
  const name = entries?.find(isCurrent)?.name ?? currentDocument.value.name;
  const others = entries?.filter((entry) => !isCurrent(entry));
  const renameCurrent = (name: string) => {
    currentDocument.value = { ...currentDocument.peek(), name };
    change(() => readEntry(ownKey(id)).then((entry) => entry && renameDocument(entry, name, false)));
  };
  const rename = (entry: Entry, name: string) => {
    setRenaming(undefined);
    change(() => renameDocument(entry, name, true));
  };
  return (
    <Dialog title="work.title">
      <div class="row wrap document">
        <T k="work.current" />
        <TextBox name={t("work.currentName")} value={name} set={renameCurrent} />
        <button
          type="button"
          class="primary"
          onClick={async () => saveFile(await currentWork(), nameOf({ name }))}
        >
          <T k="work.save" />
        </button>
      </div>
      <p class="hint">
        <T k="work.advice" />
      </p>
      {others?.length === 0 && <T k="work.none" />}
      <DocumentList entries={others} change={change}>
        {(entry) => (
          <>
            {entry.key.join() === renaming ? (
              <TextBox focused name={t("work.name")} value={entry.name} set={(name) => rename(entry, name)} />
            ) : (
              <Opener entry={entry} open={() => open(entry)}>
                <Says message={description(entry)} />
              </Opener>
            )}
            <IconButton
              icon="edit"
              label="work.rename"
              args={{ name: nameOf(entry) }}
              onClick={() => setRenaming(entry.key.join() === renaming ? undefined : entry.key.join())}
            />
            <IconButton
              icon="save"
              label="work.saveNamed"
              args={{ name: nameOf(entry) }}
              onClick={() => saveAsFile(entry)}
            />
          </>
        )}
      </DocumentList>
    </Dialog>
  );
}
