// A list of the documents that this browser keeps.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../locales";
import { deleteDocument, type Entry, listDocuments } from "../../share/storage/database";
import { stored } from "../../share/storage/tab";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";

export const nameOf = ({ name }: { name: string }) => name || t("work.untitled");

export const whenSaved = ({ time }: Entry) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "medium" });

/** The documents of a kind, absent until they have been read, and a way to change them. */
export function useDocuments(kind: Entry["kind"]) {
  const [entries, setEntries] = useState<Entry[]>();
  async function change(work?: () => Promise<unknown>) {
    if (work) await stored(work);
    setEntries((await stored(() => listDocuments(kind))) ?? []);
  }
  useEffect(() => void change(), []);
  return { entries, change };
}

interface Props {
  entries?: Entry[];
  change(work: () => Promise<unknown>): void;
  /** The buttons of one document, which Delete follows. */
  children(entry: Entry): ComponentChildren;
}

export function DocumentList({ entries, change, children }: Props) {
  const [deleted, setDeleted] = useState<{ entry: Entry; bringBack(): Promise<void> }[]>([]);
  const remove = (entry: Entry) =>
    change(async () => setDeleted([...deleted, { entry, bringBack: await deleteDocument(entry) }]));
  const last = deleted.at(-1);
  const undo = () => {
    if (last) change(last.bringBack);
    setDeleted(deleted.slice(0, -1));
  };
  if (!entries) return null;
  return (
    <div class="documents">
      {last && (
        <div class="row note" role="alert">
          <span class="spacer">
            <T k="work.deleted" name={nameOf(last.entry)} />
          </span>
          <button type="button" onClick={undo}>
            <T k="work.bringBack" />
          </button>
        </div>
      )}
      {entries.map((entry) => (
        <div key={entry.key.join()} class="row document">
          {children(entry)}
          <IconButton
            icon="remove"
            label="work.delete"
            args={{ name: nameOf(entry) }}
            onClick={() => remove(entry)}
          />
        </div>
      ))}
    </div>
  );
}

/** The button that opens a document: its name, and a line about it. */
export function Opener({
  entry,
  open,
  children,
}: {
  entry: Entry;
  open(): void;
  children: ComponentChildren;
}) {
  return (
    <button type="button" class="listed" onClick={open}>
      <strong>{nameOf(entry)}</strong> <span class="hint">{children}</span>
    </button>
  );
}
