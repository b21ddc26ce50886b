// The cells of a table, with what each row and column is taken for.

import type { Choices, Reading, ShownRow } from "curvature-lab";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Preview } from "../../engine/worker/calls";
import { t } from "../../locales";
import { Scroller } from "../../ui/scroller";
import { T } from "../../ui/text";

export type Change = (alter: (choices: Choices) => Choices) => void;

const USES = ["x1", "x2", "label"] as const;
type Use = (typeof USES)[number];

const usesOf = ({ coordinates: [x1, x2], label }: Reading) => ({ x1, x2, label });

/** A column that had another use trades with the one that it replaces, so that none serves twice. */
function using(reading: Reading, use: Use, column: number) {
  const uses: Record<Use, number | undefined> = usesOf(reading);
  const former = USES.find((other) => uses[other] === column);
  if (former) uses[former] = uses[use];
  uses[use] = column;
  const free = reading.names.findIndex((_, other) => !Object.values(uses).includes(other));
  return { x1: uses.x1 ?? free, x2: uses.x2 ?? free, label: uses.label };
}

function ColumnChoices({
  reading,
  columns,
  change,
}: {
  reading: Reading;
  columns: number[];
  change: Change;
}) {
  const title = (column: number) => reading.names[column] || t("import.column", { number: column + 1 });
  const uses = usesOf(reading);
  return (
    <thead>
      {USES.map((use) => (
        <tr key={use}>
          <th scope="row" colSpan={4}>
            <T k={`import.${use}`} />
            {use === "label" && (
              <label class="no-label">
                <input
                  type="radio"
                  name={use}
                  checked={uses.label === undefined}
                  onChange={() =>
                    change((choices) => ({ ...choices, columns: { x1: uses.x1, x2: uses.x2 } }))
                  }
                />
                <T k="import.noLabel" />
              </label>
            )}
          </th>
          {columns.map((column) => (
            <td key={column} class={uses[use] === column ? "taken" : ""}>
              <label>
                <input
                  type="radio"
                  name={use}
                  aria-label={`${t(`import.${use}`)}: ${title(column)}`}
                  checked={uses[use] === column}
                  disabled={use === "label" && reading.names.length < USES.length}
                  onChange={() => change((choices) => ({ ...choices, columns: using(reading, use, column) }))}
                />
              </label>
            </td>
          ))}
        </tr>
      ))}
      <tr class="heads">
        {(["import.header", "import.use", "import.line", "import.takenFor"] as const).map((key) => (
          <th key={key} scope="col">
            <T k={key} />
          </th>
        ))}
        {columns.map((column) => (
          <th key={column} scope="col" class={Object.values(uses).includes(column) ? "taken" : ""}>
            {title(column)}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function withRow(choices: Choices, { line, role }: ShownRow, isUsed: boolean): Choices {
  const { keep = [], leaveOut = [] } = choices;
  if (!isUsed) return { ...choices, leaveOut: [...leaveOut, line] };
  if (role === "excluded") return { ...choices, leaveOut: leaveOut.filter((other) => other !== line) };
  return { ...choices, keep: [...keep, line], header: role === "header" ? 0 : choices.header };
}

interface RowProps {
  row: ShownRow;
  columns: number[];
  taken: (number | undefined)[];
  /** A row that cannot be read, or that a question is about. */
  flag?: "unreadable" | "asked";
  change: Change;
}

function MarkedRow({ row, columns, taken, flag, change }: RowProps) {
  const { line, role, cells } = row;
  const beyond = cells.slice((columns.at(-1) ?? 0) + 1);
  const isUsed = role === "data";
  // A title or a note is one long cell, which would otherwise widen the first column.
  const isProse = !isUsed && role !== "missing" && cells.filter(Boolean).length === 1;
  return (
    <tr class={`role-${role} ${flag ?? ""}`}>
      <td>
        <label>
          <input
            type="checkbox"
            aria-label={t("import.isHeader", { line })}
            checked={role === "header"}
            onChange={() => change((choices) => ({ ...choices, header: role === "header" ? 0 : line }))}
          />
        </label>
      </td>
      <td>
        <label>
          <input
            type="checkbox"
            aria-label={t("import.isUsed", { line })}
            checked={isUsed}
            onChange={() => change((choices) => withRow(choices, row, !isUsed))}
          />
        </label>
      </td>
      <th scope="row">{line}</th>
      <td class="role">
        <T k={flag === "unreadable" ? "role.unreadable" : `role.${role}`} />
      </td>
      {isProse ? (
        <td class="prose" colSpan={columns.length}>
          {cells.join("")}
        </td>
      ) : (
        columns.map((column) => (
          <td key={column} class={role === "data" && taken.includes(column) ? "taken" : ""}>
            {cells[column]}
          </td>
        ))
      )}
      {!isProse && beyond.length > 0 && <td class="prose">{beyond.join("  ")}</td>}
    </tr>
  );
}

export function MarkedTable({ preview, change }: { preview: Preview; change: Change }) {
  const { reading, rows, questions, unreadable } = preview;
  const all = reading.names.slice(0, preview.columns);
  const isFilled = (column: number) =>
    all[column] || rows.some(({ role, cells }) => role === "data" && cells[column]);
  const columns = [...all.keys()].filter(isFilled);
  const asked = questions.map((question) => "line" in question && question.line);
  const flagOf = (line: number) =>
    unreadable.includes(line) ? "unreadable" : asked.includes(line) ? "asked" : undefined;
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    // The dialog is opened after its contents are laid out.
    requestAnimationFrame(() =>
      table.current?.querySelector(".unreadable, .asked")?.scrollIntoView({ block: "center" }),
    );
  }, []);
  return (
    <Scroller label="import.preview">
      <table ref={table} class="sheet marked">
        <ColumnChoices reading={reading} columns={columns} change={change} />
        <tbody>
          {rows.map((row, n) => (
            <Fragment key={row.line}>
              {row.passed > 0 && (
                <tr>
                  <td colSpan={3} />
                  <td class="prose hint" colSpan={columns.length + 1}>
                    <button
                      type="button"
                      onClick={() =>
                        change((choices) => ({
                          ...choices,
                          show: [...(choices.show ?? []), (rows[n - 1]?.line ?? 0) + 1],
                        }))
                      }
                    >
                      <T k="import.passed" count={row.passed} />
                    </button>
                  </td>
                </tr>
              )}
              <MarkedRow
                row={row}
                columns={columns}
                taken={Object.values(usesOf(reading))}
                flag={flagOf(row.line)}
                change={change}
              />
            </Fragment>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
