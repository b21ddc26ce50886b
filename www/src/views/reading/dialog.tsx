// A table with its reading marked, to accept or to change.

import type { Choices, Decimal } from "curvature-lab";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../../engine/client";
import type { Preview, ReadTable } from "../../engine/worker/calls";
import { t } from "../../locales";
import type { Source } from "../../share/storage/database";
import { closeDialog } from "../../state/dialog";
import { explainRefusal } from "../../state/refusals";
import { Check, Select } from "../../ui/fields";
import { Says, T } from "../../ui/text";
import { Dialog } from "../parts/dialog";
import { Outcome } from "./outcome";
import { type Change, MarkedTable } from "./table";

export type Accept = (table: ReadTable, preview: Preview, source: Source) => unknown;

/** The encodings that spreadsheets save in, with a word in each one's script. */
const ENCODINGS: [string, string][] = [
  ["UTF-8", "Unicode"],
  ["Shift_JIS", "日本語"],
  ["EUC-JP", "日本語"],
  ["GBK", "简体中文"],
  ["Big5", "繁體中文"],
  ["EUC-KR", "한국어"],
  ["windows-1252", "Français"],
  ["macintosh", "Français"],
  ["windows-1250", "Čeština"],
  ["windows-1251", "Русский"],
  ["windows-1253", "Ελληνικά"],
  ["windows-1254", "Türkçe"],
  ["windows-1255", "עברית"],
  ["windows-1256", "العربية"],
  ["windows-1257", "Lietuvių"],
  ["windows-1258", "Tiếng Việt"],
  ["windows-874", "ไทย"],
];

function encodingOptions(present: string) {
  const options = ENCODINGS.map(([name, word]): [string, string] => [name, `${name} (${word})`]);
  if (!ENCODINGS.some(([name]) => name === present)) options.unshift([present, present]);
  return options;
}

function Setting<Value>(select: Parameters<typeof Select<Value>>[0]) {
  return (
    <span class="row">
      {select.name}
      <Select {...select} />
    </span>
  );
}

function Settings({ preview, isFile, change }: { preview: Preview; isFile: boolean; change: Change }) {
  const { sheets, sheet = "", encoding, reading } = preview;
  const hasEmptyLabel = preview.rows.some(
    ({ role, cells }) =>
      (role === "data" || role === "missing") && reading.label !== undefined && !cells[reading.label],
  );
  const marks: Decimal[] = ["point", "comma"];
  const [across, up] = reading.decimal;
  const options = marks.map((mark): [Decimal | undefined, string] => [mark, t(`import.${mark}`)]);
  if (across !== up) options.push([undefined, t("import.mixed")]);
  return (
    <>
      {sheets.length > 1 && (
        <Setting
          name={t("import.sheet")}
          value={sheet}
          options={sheets.map((name) => [name, name])}
          // Lines and columns of one sheet mean nothing on another.
          set={(sheet) => change(({ language }) => ({ language, sheet }))}
        />
      )}
      {isFile && encoding && (
        <Setting
          name={t("import.encoding")}
          value={encoding}
          options={encodingOptions(encoding)}
          set={(encoding) => change((choices) => ({ ...choices, encoding }))}
        />
      )}
      <Setting
        name={t("import.decimal")}
        value={across === up ? across : undefined}
        options={options}
        set={(decimal) => change((choices) => ({ ...choices, decimal }))}
      />
      {hasEmptyLabel && (
        <Check
          label="import.fillDown"
          on={reading.fillDown}
          set={(fillDown) => change((choices) => ({ ...choices, fillDown }))}
        />
      )}
    </>
  );
}

function Questions({
  preview: { questions, fault, unreadable, rows, reading },
  change,
}: {
  preview: Preview;
  change: Change;
}) {
  const hasReadable = rows.some(({ line, role }) => role === "data" && !unreadable.includes(line));
  const leaveOut = (choices: Choices) => ({
    ...choices,
    leaveOut: [...(choices.leaveOut ?? []), ...unreadable],
  });
  return (
    <div class="questions" aria-live="polite">
      {questions.map((question, n) => (
        <div key={n} class="row wrap question">
          <Says message={explainRefusal(question)} />
          {question.code === "secondTable" && (
            <button
              type="button"
              class="remedy"
              onClick={() => change((choices) => ({ ...choices, last: reading.lines.at(-1)?.to }))}
            >
              <T k="import.readOn" />
            </button>
          )}
        </div>
      ))}
      {fault && (
        <div class="row wrap refused">
          <p>
            <Says message={explainRefusal(fault)} />
          </p>
          {unreadable.length > 0 && hasReadable && (
            <button type="button" class="remedy" onClick={() => change(leaveOut)}>
              <T k="import.leaveOut" count={unreadable.length} />
            </button>
          )}
        </div>
      )}
    </div>
  );
}

export function ReadingDialog({ source, first, accept }: { source: Source; first: Preview; accept: Accept }) {
  const [shown, setShown] = useState({ choices: source.choices, preview: first });
  const [asked, setAsked] = useState(source.choices);
  const [refusal, setRefusal] = useState<Preview["fault"]>();
  // A second click can come before the first has been drawn.
  const latest = useRef(source.choices);
  const ask = (choices: Choices) => {
    latest.current = choices;
    setAsked(choices);
  };
  const change: Change = async (alter) => {
    const choices = alter(latest.current);
    ask(choices);
    const { value: preview, refusal } = await call("preview", source.contents, choices);
    if (latest.current !== choices) return;
    setRefusal(refusal);
    if (preview) setShown({ choices, preview });
    else ask(shown.choices);
  };
  const { choices, preview } = shown;
  const { table } = preview;
  const isStale = asked !== choices;
  const acceptButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The focus is here at first, and whenever the button that had it has gone.
    const isLost = preview === first || !document.activeElement?.matches("dialog *");
    if (isLost) acceptButton.current?.focus();
  }, [preview]);
  const finish = () => {
    closeDialog();
    if (table) accept(table, preview, { ...source, choices });
  };
  return (
    <Dialog title="import.title" args={{ file: source.name }} wide>
      <Questions preview={preview} change={change} />
      {refusal && (
        <div class="refused" role="alert">
          <p>
            <T k="import.notThatWay" reason={explainRefusal(refusal)} />
          </p>
        </div>
      )}
      <div class="reading" aria-busy={isStale}>
        <MarkedTable preview={preview} change={change} />
        {table && <Outcome table={table} label={preview.reading.names[preview.reading.label ?? -1]} />}
      </div>
      <div class="row wrap reading-settings">
        <Settings preview={preview} isFile={typeof source.contents !== "string"} change={change} />
        <button
          ref={acceptButton}
          type="button"
          class="primary"
          disabled={!table || isStale}
          onClick={finish}
        >
          <T k="import.read" />
        </button>
      </div>
    </Dialog>
  );
}
