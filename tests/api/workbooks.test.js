import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { memory, previewTable, readPoints, readTable } from "./engine.js";
import { ods, xlsx, zip } from "./workbooks.js";

const TABLE = [
  ["x", "y", "class"],
  [1.234, 5, "a"],
  [2.345, 6, "b"],
];
const POINTS = [
  [1.234, 5, 0],
  [2.345, 6, 1],
];

test("workbooks that LibreOffice saved, with a title, dates, percentages, an error and a total", () => {
  for (const name of ["survey.xlsx", "survey.ods"]) {
    const file = readFileSync(new URL(`../tables/${name}`, import.meta.url));
    const { points, classes, axes, skipped } = readPoints(file);
    const expected = [
      [1.125, 0.4, 0],
      [6.25, 0.72, 1],
      [2, 0.55, 0],
      [8.5, 0.91, 1],
    ];
    assert.deepEqual(
      [points, classes, axes[1].name, skipped],
      [expected, ["不合格", "合格"], "得点率", [7]],
      name,
    );
  }
});

test("a stored number is never read with another cell's decimal mark", () => {
  const mixed = TABLE.map(([x, y, label], n) => [x, n ? `${y},0` : y, label]);
  assert.deepEqual(readPoints(xlsx({ data: mixed })).points, POINTS);
  assert.deepEqual(readPoints(ods(mixed)).points, POINTS);
});

test("a CSV file that a spreadsheet took as one column is split again", () => {
  assert.deepEqual(readPoints(xlsx({ data: TABLE.map((row) => [row.join()]) })).points, POINTS);
});

test("of several sheets, the only table is read, and two get a question", () => {
  assert.deepEqual(readPoints(xlsx({ about: [["Notes"]], data: TABLE, empty: [] })).points, POINTS);
  const two = xlsx({ train: [...TABLE, [3, 4, "a"]], test: TABLE });
  assert.throws(() => readPoints(two), /sheet.*“train”, “test”/);
  assert.throws(() => readTable(two, { sheet: "third" }), /sheet.*“train”/);
  assert.deepEqual(readTable(two, { sheet: "test" }).points, POINTS);
  assert.deepEqual(previewTable(two).sheets, ["train", "test"]);
});

test("a workbook that unpacks past the limit is refused before the memory is spent", () => {
  const padding = " ".repeat(60 << 20);
  const far = (n) => `<row r="${n}"><c r="XFD${n}"><v>1</v></c></row>`;
  const cell = (repeats, inside) =>
    `<table:table-cell table:number-columns-repeated="${repeats}" office:value-type="string"><text:p>${inside}</text:p></table:table-cell>`;
  const row = (repeats, inside) =>
    `<table:table-row table:number-rows-repeated="${repeats}">${inside}</table:table-row>`;
  const before = memory.buffer.byteLength;
  for (const file of [
    xlsx({ data: padding }),
    xlsx({ data: Array.from({ length: 5000 }, (_, n) => far(n + 1)).join("") }),
    ods(row(1e6, cell(90, "a"))),
    ods(row(1, cell(1, "a")) + row(1e6, "<table:table-cell/>") + row(1, cell(90, "a"))),
    ods(row(1, cell(16000, '<text:s text:c="32000"/>a'))),
  ]) {
    assert.throws(() => readPoints(file), /20 MB once unpacked/);
  }
  assert.throws(() => readPoints(xlsx({ data: padding }, 100)), /unpacked|workbook cannot be read/);
  assert.ok(memory.buffer.byteLength - before < 50 << 20);
});

test("another archive, or a damaged workbook, is named", () => {
  assert.throws(() => readPoints(zip({ "points.csv": "1,2,0" })), /ZIP.*unpack/);
  assert.throws(() => readPoints(zip({ "Index/Document.iwa": "" })), /Numbers.*CSV/);
  assert.throws(() => readPoints(xlsx({ data: TABLE }).subarray(0, 300)), /workbook cannot be read/);
});
