// Tables that invite a wrong guess. Each is read rightly, or refused with the question.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertClose, previewTable, readPoints, readTable } from "./engine.js";

const fixture = (name) => readFileSync(new URL(`../tables/${name}`, import.meta.url));

for (const { file, language, must, names, ...expected } of JSON.parse(fixture("expected.json"))) {
  test(`${file}: ${must}`, () => {
    const read = () => readPoints(fixture(file), undefined, undefined, language);
    if (must === "ask") return assert.throws(read, (error) => error.message.includes(names));
    let table;
    try {
      table = read();
    } catch (error) {
      return assert.ok(must === "read or ask" && error.refusal, error.message);
    }
    const { points, classes, axes } = table;
    const counts = classes.map((name, i) => [name, points.filter((p) => p[2] === i).length]);
    assert.deepEqual([points.length, Object.fromEntries(counts)], [expected.points, expected.classes]);
    const sums = [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0));
    assertClose(sums, expected.sums, 1e-12);
    if (expected.axes) assert.deepEqual([axes[0].name, axes[1].name], expected.axes);
  });
}

const ROWS = [
  [1.5, 40, 0],
  [6.25, 72, 1],
  [2, 55, 0],
  [8.5, 91, 1],
  [4.75, 63, 1],
  [3.25, 48, 0],
];
const lines = (format) => ROWS.map(([x, y, t], n) => format(x, y, t, n + 1)).join("\n");
const coded = lines((x, y, t) => `${x},${y},${t}`);
const worded = lines((x, y, t) => `${x},${y},${t ? "pass" : "fail"}`);
const named = lines((x, y, t, n) => `pupil ${n},${x},${y},${t ? "pass" : "fail"}`);

test("headers, units and totals are found without a question where they are plain", () => {
  for (const [file, names] of [
    [`country,2000,2020,group\n${named}`, ["2000", "2020"]],
    [`Pupils, by year, in all\ncountry,2000,2020,group\n${named}`, ["2000", "2020"]],
    [`name,hours,score,result\n${named}`.replaceAll(",", "\t"), ["hours", "score"]],
    [`2019 hours,2020 score,result\n${worded}`, ["2019 hours", "2020 score"]],
    [`hours,score,pass\n${worded}`, ["hours", "score"]],
    [`hours,score,result\nh,points,\n${worded}`, ["hours", "score"]],
    [`hours,score,result\n\ncm,cm,text\n\n${worded}`, ["hours", "score"]],
    [`Measured,,Outcome\nhours,score,result\n${worded}`, ["hours", "score"]],
    [`#,hours,score,result\n${lines((x, y, t, n) => `${n},${x},${y},${t}`)}`, ["hours", "score"]],
    [`% fat,score,result\n${worded}`, ["% fat", "score"]],
    [`hours,score,result,notes\n${worded}`, ["hours", "score"]],
    [`hours,score,result\n${worded}\n26.25,369,Total`, ["hours", "score"]],
    [`hours,score,result\n26.25,369,合計\n${worded}`, ["hours", "score"]],
    [
      `name,hours,score,result\n${named}\nTotal:,26.25,369,\nMean,4.4,61.5,\n\n1) provisional`,
      ["hours", "score"],
    ],
    [`hours,score,result\n${lines((x, y, t, n) => `${n},${x},${y},${t}`)}`, ["hours", "score"]],
  ]) {
    const { points, axes, skipped } = readPoints(file);
    assert.deepEqual([points, axes.map((axis) => axis.name), skipped], [ROWS, names, []], file);
  }
});

test("a second plausible reading gets a question, and a choice answers it", () => {
  const three = "0,1,2\n3,4,0\n5,6,1\n7,8,2\n9,2,1";
  for (const [file, question, choices, count] of [
    [three, /line 1: is “0 1 2” the header/, { header: 1 }, 4],
    [three, /line 1/, { header: 0 }, 5],
    [`country,2000,2020,region\n${named}`, /line 1.*header/, { header: 1 }, 6],
    [`0,1,0\n${lines((x, y, t) => `${x},${y}.5,${t}`)}`, /line 1.*header/, { header: 1 }, 6],
    ['30,"52,000",no\n40,"61,500",yes', /thousands/, { decimal: "point" }, 2],
    [`a,b,c\n100,100,満点\n${worded}`, /line 2.*summary/, { leaveOut: [2] }, 6],
    [`a,b,c\n${worded}\n2,48,Mean A\n6,75,B Average`, /line 8.*summary/, { leaveOut: [8, 9] }, 6],
    [`a,b,c\n${worded}\n\nBy group,,\na,b,c\n2,48,fail\n6,75,pass`, /line 10.*another table/, { last: 7 }, 6],
    [`a,b,c\n${worded}\nb,a,c\n48,2,fail`, /line 8.*another table/, { last: 7 }, 6],
    ["a,b,c\n1,2,x\n3,4,\n5,6,\n7,8,y\n9,1,\n2,2,", /line 3.*empty label/, { fillDown: true }, 6],
    ["a,b,c\n1,2,x\n3,4,\n5,6,\n7,8,y\n9,1,\n2,2,", /line 3/, { fillDown: false }, 2],
    [`a,b,c\n${worded}\n5,96%,pass`, /line 8, column 2.*percentages/, { leaveOut: [8] }, 6],
    [`10,20,dose\n${worded}`, /line 1.*header/, { header: 1 }, 6],
    [`1.5,<2,rare\n${worded}`, /line 1.*header/, { leaveOut: [1] }, 6],
    [`a,b,c\nd,e,f\n${worded}`, /line 1.*header/, { header: 2 }, 6],
    [`a,b,c\n${worded}\n2.7,18,SD`, /line 8.*summary/, { leaveOut: [8] }, 6],
    [`a,b,c\n${worded}\n2.7,18,average`, /line 8.*summary/, { keep: [8] }, 7],
    [`a,b,c\n${worded}\n26.25,369,Yhteensä`, /line 8.*summary/, { leaveOut: [8] }, 6],
    [`a,b,c\n${coded}\n26.25,369,3`, /line 8.*summary/, { leaveOut: [8] }, 6],
    [`a,b,c\n${worded}\n1,2,Subtotal\n${worded}\n1,2,Subtotal`, /line 8.*summary/, { leaveOut: [8, 15] }, 12],
    [`a,b,c\n${worded}\nabc,def,rare`, /line 8, column 1/, { leaveOut: [8] }, 6],
    [`a,b,c\nabc,def,fail\n${worded}`, /line 2, column 1/, { leaveOut: [2] }, 6],
    [`a,b,c\n${worded}\n>9,>100,pass`, /line 8, column 1/, { leaveOut: [8] }, 6],
    ["30;52,000;no\n40;61,500;yes", /line 1, column 2.*thousands/, { decimal: "point" }, 2],
    [
      `,hours,result\n${lines((x, _, t, n) => `${n},${x},${t}`)}`,
      /not evident/,
      { columns: { x1: 0, x2: 1, label: 2 } },
      6,
    ],
  ]) {
    assert.throws(() => readPoints(file), question, file);
    assert.equal(readTable(file, choices).points.length, count, file);
  }
});

test("a class of one, a class named like a total and a truth table are data", () => {
  for (const [file, count] of [
    [`a,b,c\n${worded}\n9,12,rare`, 7],
    [`a,b,c\n9,12,rare\n${worded}`, 7],
    [lines((x, y, t) => `${x},${y},${t ? "total" : "average"}`), 6],
    ["0,0,0\n0,1,1\n1,0,1\n1,1,0", 4],
    ["a,b,xor\n0,1,1\n0,0,0\n1,0,1\n1,1,0", 4],
  ]) {
    assert.equal(readPoints(file).points.length, count, file);
  }
});

test("case, width and composition make no new class, in any script", () => {
  for (const [spellings, classes] of [
    [
      ["ДА", "да", "да", "Нет"],
      ["да", "Нет"],
    ],
    [
      ["ΟΔΟΣ", "οδος", "Straße", "STRASSE"],
      ["Straße", "ΟΔΟΣ"],
    ],
    [
      ["İyi", "iyi", "ｾﾄｻ", "セトサ"],
      ["İyi", "ｾﾄｻ"],
    ],
    [
      ["re\u0301ussi", "a  b", "A\u00a0B", "re\u0301ussi\u200b"],
      ["a  b", "réussi"],
    ],
    [
      ["AA", "Aa", "aa", "<null>", "."],
      ["AA", "Aa", "aa"],
    ],
  ]) {
    const file = `x,y,class\n${spellings.map((label, n) => `${n}.5,1,${label}`).join("\n")}`;
    assert.deepEqual(readPoints(file).classes, classes);
  }
});

test("the language is a hint for a legacy encoding, and the encoding can be chosen", () => {
  const file = (yes, no) => Buffer.from(`x,y,c\r\n1,2,${no}\r\n3,4,${yes}\r\n`, "latin1");
  for (const [language, yes, no, classes] of [
    ["ja-JP", "\x92\x6a", "\x8f\x97", ["女", "男"]],
    ["zh-Hant", "\xac\x4f", "\xa7\x5f", ["否", "是"]],
    ["ko", "\xb3\xb2", "\xbf\xa9", ["남", "여"]],
    ["uk", "\xf2\xe0\xea", "\xed\xb3", ["ні", "так"]],
  ]) {
    assert.deepEqual(readPoints(file(yes, no), undefined, undefined, language).classes, classes);
  }
  assert.deepEqual(readTable(file("\xb3\xb2", "\xbf\xa9"), { encoding: "euc-kr" }).classes, ["남", "여"]);
  assert.equal(readTable(file("\xe9", "b"), { language: "É.x" }).points.length, 2);
  assert.throws(() => readTable(coded, { encoding: "runes" }), /encoding.*runes/);
});

test("another format is named, with the way to CSV", () => {
  for (const [file, message] of [
    ["<stata_dta><header>", /Stata.*export delimited/],
    ["\x72\x02\x01\x00\x03", /Stata/],
    ["$FL2@(#) SPSS DATA FILE", /SPSS.*CSV/],
    [gzipSync(coded), /gzip.*unpack.*write\.csv/],
    ["[[1.5,2,0],[3,4,1]]", /JSON.*to_csv/],
    ['{"x":1,"y":2}\n{"x":3,"y":4}', /JSON/],
    [Buffer.from("\xd0\xcf\x11\xe0", "latin1"), /Office.*CSV/],
    [`\x01\x00\x02${coded}`, /not text.*CSV/],
  ]) {
    assert.throws(() => readPoints(file), message);
  }
});

test("no column serves twice, and the suggested ones are measurements", () => {
  assert.throws(() => readPoints(coded, { x1: 0, x2: 0, label: 2 }), /column 1 is chosen twice/);
  assert.throws(() => readPoints(coded, { x1: 0, x2: 1, label: 1 }), /column 2 is chosen twice/);
  const wide = lines((x, y, t, n) => `${n},2024-03-0${n},${n % 2},${t ? "pass" : "fail"},${x},${y},${x / 7}`);
  const { reading, questions } = previewTable(`id,day,male,result,hours,score,share\n${wide}`);
  assert.deepEqual([reading.coordinates, reading.label, questions[0].code], [[4, 5], 3, "columns"]);
});

test("the reading says what became of every line", () => {
  const file = `Survey\n\na,b,c,note\ncm,kg,,\n1,2,x,"two\nlines"\n# aside\n3,,y,\na,b,c,note\n5,6,y,\n7,7,x,\n9,9,x,\n13,15,Total,\nSource: us\n\n`;
  const { reading, table } = previewTable(file, { leaveOut: [12] });
  assert.equal(
    reading.lines.map(({ from, to, role }) => `${from}-${to} ${role}`).join(", "),
    "1-1 title, 2-2 blank, 3-3 header, 4-4 units, 5-6 data, 7-7 comment, 8-8 missing, 9-9 repeat, " +
      "10-11 data, 12-12 excluded, 13-13 summary, 14-14 note, 15-15 blank",
  );
  assert.deepEqual(table.skipped, [8]);
});

test("a table with no label is read as a curve", () => {
  const { reading, table } = previewTable(`t,height\n${lines((x, y) => `${x},${y}`)}`);
  assert.deepEqual([reading.coordinates, reading.label, table.likelihood], [[0, 1], undefined, "gaussian"]);
});

test("a quotation mark left open in any column loses no rows", () => {
  assert.throws(() => readPoints('x,y,c,notes\n1,2,a,\n3,4,b,"tall\n5,6,a,\n7,8,b,'), /line 3.*quotation/);
});

test("ditto marks, look-alike circles, sodium, a kept NA and the accountant's minus", () => {
  const read = (labels, choices) =>
    readTable(`x,y,class\n${labels.map((label, n) => `▲${n}.5,1,${label}`).join("\n")}`, choices);
  assert.deepEqual(read(["a", "〃", "b", "同上"]).points, [
    [-0.5, 1, 0],
    [-1.5, 1, 0],
    [-2.5, 1, 1],
    [-3.5, 1, 1],
  ]);
  assert.deepEqual(read(["○", "〇", "×"]).classes, ["×", "○"]);
  assert.deepEqual(read(["Na", "K", "NA"]).classes, ["K", "Na"]);
  assert.equal(read(["NA", "EU", "NA"], { keep: [2] }).points.length, 3);
  assert.deepEqual(read(["0.000e+00", "1.000e+00"]).classes, ["0", "1"]);
});
