// Random tables, written in random dialects. Each comes back exactly, or is refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chance } from "../browser/chance.js";
import { previewTable, readPoints } from "./engine.js";
import { ods, xlsx } from "./workbooks.js";

const CASES = Number(process.env.DIALECT_CASES ?? 1500);

const LABELS = [
  [0, 1],
  [-1, 1],
  [1, 2, 3],
  [0, 1, 2],
  ["no", "yes"],
  ["échec", "réussi"],
  ["不合格", "合格", "保留"],
  ["Iris setosa", "Iris virginica"],
  ["1st", "2nd", "3rd"],
  ["<=50K", ">50K"],
  ["red, dark", 'the "best"'],
];
const HEADERS = [
  ["x", "y", "class"],
  ["height (cm)", "weight (kg)", "kind"],
  ["身長", "体重", "判定"],
  ["2000", "2020", "group"],
];

/** Rows of x1, x2 and the label, with null for a missing value. */
function randomTable({ below, maybe, next, oneOf }) {
  const labels = oneOf(LABELS);
  const column = () => {
    const [size, decimals, least] = [oneOf([1, 10, 100, 50000]), oneOf([0, 1, 2, 3, 6]), oneOf([0, -0.5])];
    return () => Number(((next() + least) * Math.max(size, decimals ? 1 : 100)).toFixed(decimals)) + 0;
  };
  const [x1, x2] = [column(), column()];
  const rows = Array.from({ length: oneOf([8, 12, 40, 300]) }, () => [x1(), x2(), oneOf(labels)]);
  if (maybe()) oneOf(rows)[below(3)] = null;
  if (maybe()) rows.sort((a, b) => String(a[2]).localeCompare(String(b[2])));
  return rows;
}

/** The cells as someone would lay them out on a sheet, and the rows that hold the data. */
function laidOut(rows, { maybe, oneOf }) {
  const header = maybe(0.8) && oneOf(HEADERS);
  const order = oneOf([
    [0, 1, 2],
    [0, 1, 2],
    [2, 0, 1],
  ]);
  const [idName, id] = oneOf([
    [],
    [],
    ["id", (n) => 100 + 3 * n],
    ["", (n) => n],
    ["name", (n) => `pupil ${n}`],
    ["date", (n) => `${2000 + n}-03-01`],
  ]);
  const arranged = (cells, first) => [...(id ? [first] : []), ...order.map((column) => cells[column])];
  const gap = oneOf(["", "NA", "NaN", "?", "."]);
  const sheet = maybe() ? [["Survey of 2020"], ...(maybe() ? [[""]] : [])] : [];
  if (header) sheet.push(arranged(header, idName));
  if (header && maybe())
    sheet.push(
      arranged(
        oneOf([
          ["cm", "kg", ""],
          ["(cm)", "(kg)", "-"],
        ]),
        "",
      ),
    );
  const data = rows.map((row, n) =>
    arranged(
      row.map((cell) => cell ?? gap),
      id?.(n),
    ),
  );
  for (const row of data) sheet.push(...(maybe(0.02) ? [[""]] : []), row);
  const sum = (column) => Number(rows.reduce((total, row) => total + row[column], 0).toFixed(6));
  if (maybe()) sheet.push(arranged([sum(0), sum(1), id ? "" : "Total"], "Total"));
  if (maybe()) sheet.push([""], ["Source: our own"]);
  return { sheet, data };
}

function asText(sheet, { maybe, oneOf }) {
  const separator = oneOf([",", ",", ";", "\t", "|", " "]);
  const locale = oneOf(["en", "en", "de", "fr"]);
  // Points group thousands only beside the separators that a German spreadsheet writes.
  const useGrouping = maybe(0.15) && (locale !== "de" || ";\t".includes(separator));
  const numbers = new Intl.NumberFormat(locale, { useGrouping, maximumFractionDigits: 6 });
  const [quoteAll, padded, gap] = [maybe(0.15), maybe(), maybe(0.15) && separator !== "\t" ? " " : ""];
  const width = Math.max(...sheet.map((row) => row.length));
  const written = (cell) => {
    const text = typeof cell === "number" ? numbers.format(cell) : cell;
    if (separator === " " && !text) return "NA";
    const quoted = quoteAll || text.includes(separator) || text.includes('"');
    return quoted ? `"${text.replaceAll('"', '""')}"` : gap + text;
  };
  const line = (row) => {
    if (separator === " " && row.length === 1) return row[0];
    return [...row, ...Array(padded ? width - row.length : 0).fill("")].map(written).join(separator);
  };
  const end = oneOf(["\n", "\r\n", "\r"]);
  const text = sheet.map(line).join(end) + oneOf(["", end]);
  return oneOf([() => text, () => `\ufeff${text}`, () => Buffer.from(`\ufeff${text}`, "utf16le")])();
}

test("a random table in a random dialect comes back, or is refused", (t) => {
  const random = chance(7);
  let refused = 0;
  for (let n = 0; n < CASES; n++) {
    const rows = randomTable(random);
    const { sheet, data } = laidOut(rows, random);
    const file = random.maybe(0.9)
      ? asText(sheet, random)
      : random.oneOf([ods, (data) => xlsx({ data })])(sheet);
    const shown = `case ${n}: ${JSON.stringify(typeof file === "string" ? file.slice(0, 400) : sheet.slice(0, 8))}`;
    let table;
    try {
      table = readPoints(file);
    } catch (error) {
      assert.ok(error.refusal, `${shown}: ${error}`);
      refused++;
      continue;
    }
    const complete = rows.filter((row) => !row.includes(null));
    const label = (text, like) => (typeof like === "number" ? Number(text) : text);
    const found = table.points.map(([x1, x2, k], i) => [x1, x2, label(table.classes[k], complete[i]?.[2])]);
    assert.equal(JSON.stringify(found), JSON.stringify(complete), shown);
    const incomplete = data.filter((_, i) => rows[i].includes(null));
    assert.deepEqual(
      table.skipped,
      incomplete.map((row) => sheet.indexOf(row) + 1),
      shown,
    );
    const { lines } = previewTable(file).reading;
    assert.deepEqual(
      lines.map((span) => span.from),
      [1, ...lines.slice(0, -1).map((span) => span.to + 1)],
      shown,
    );
    assert.equal(lines.at(-1).to, sheet.length, shown);
  }
  t.diagnostic(`${refused} of ${CASES} were refused`);
  assert.ok(refused < 0.15 * CASES, `${refused} of ${CASES} were refused`);
});
