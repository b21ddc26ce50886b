import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, needsData, publicFile, readPoints } from "./engine.js";

test("files as people saved them", needsData, () => {
  for (const { file, columns, ...expected } of JSON.parse(publicFile("as-saved/expected.json"))) {
    const { points, classes, skipped } = readPoints(publicFile(`as-saved/${file}`), columns ?? undefined);
    const counts = Object.fromEntries(
      classes.map((name, i) => [name, points.filter((p) => p[2] === i).length]),
    );
    assert.deepEqual(
      [points.length, skipped.length, counts],
      [expected.points, expected.skipped, expected.classes],
      file,
    );
    assertClose(
      [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0)),
      expected.sums,
      1e-7,
      file,
    );
  }
});

test("the public data sets", needsData, () => {
  for (const [file, count, name] of [
    ["synth.tr", 250, "xs"],
    ["synth.te", 1000, "xs"],
    ["banana.dat", 5300, "At1"],
    ["spiral.csv", 200, "x1"],
  ]) {
    const { points, classes, axes } = readPoints(publicFile(file));
    assert.deepEqual([points.length, classes.length, axes[0].name], [count, 2, name]);
  }
  assert.throws(() => readPoints(publicFile("penguins.csv")), /species.*bill_length_mm.*year/);
  const penguins = readPoints(publicFile("penguins.csv"), { x1: "bill_length_mm", x2: 3, label: "species" });
  assert.deepEqual(
    [penguins.points.length, penguins.skipped, penguins.classes],
    [342, [5, 273], ["Adelie", "Chinstrap", "Gentoo"]],
  );
});

const ROWS = [
  [1.5, -2.25, 0],
  [1200.75, 0, 1],
  [-0.5, 4, 1],
  [3, 0.125, 0],
  [7.25, 8.5, 1],
];
const lines = (format) => ROWS.map((row, n) => format(...row, n + 1)).join("\n");
const plain = lines((x, y, t) => `${x},${y},${t}`);
const clean = `len,wid,kind\n${plain}\n`;
const comma = (x) => String(x).replace(".", ",");

const NAMED = {
  clean,
  "old Mac line ends": clean.replaceAll("\n", "\r"),
  "blank rows": `\n${clean.replaceAll("\n", "\r\n\r\n,,\r\n")}`,
  "titles and notes": `Survey of 2020, 3 sites\n"Made on 1,2",,\n\n${clean}\nSource: our own,,\n`,
  comments: `# made by hand\n${clean.replace("\n-0.5", "\n# a remark, 1, 2\n-0.5")}`,
  "NumPy's header": `# len wid kind\n${lines((...row) =>
    row
      .slice(0, 3)
      .map((x) => x.toExponential(8))
      .join(" "),
  )}`,
  ARFF: `% about\n@RELATION r\n@ATTRIBUTE 'len' NUMERIC\n@attribute wid real\n@attribute kind {0,1}\n@data\n${plain}`,
  "Excel in German": `sep=;\nlen;wid;kind\n${lines((x, y, t) => `${x.toLocaleString("de")};${comma(y)};${t}`)}`,
  "Excel's Unicode text": Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}`, "utf16le"),
  "quoted thousands": `len,wid,kind\n${lines((x, y, t) => `"${x.toLocaleString("en")}",${y},${t}`)}`,
  "R's row names": `"len" "wid" "kind"\n${lines((x, y, t, n) => `"r${n}" ${x} ${y} ${t}`)}`,
  "R's write.csv": `"","len","wid","kind"\n${lines((x, y, t, n) => `"${7 * n}",${x},${y},${t}`)}`,
  "an ID and the label first": `ID,kind,len,wid\n${lines((x, y, t, n) => `${100 + 3 * n},${t ? "yes" : "no"},${x},${y}`)}`,
  "a margin and a row of units": `,len,wid,kind,\n,(cm),(cm),,\n${lines((x, y, t) => `,${x},${y},${t + 1},`)}`,
  "typed by hand": `len, wid, kind\n${lines((x, y, t) => `${x}, ${String(y).replace("-", "−")}, "${t ? "+1" : "-1"}"`)}`,
  "labels spelt loosely, and remarks": `len,wid,kind,Notes\n-,-,-,-\n${lines((x, y, t, n) => `${x},${y},${["", "cat", "Dog", "ｄｏｇ", "CAT", "dog."][n]},seen ${t}`)}`,
  "a million empty rows": clean + ",,\r\n".repeat(1e6),
  "two files joined": clean.replace("\n3,", "\nlen,wid,kind\n3,"),
};
const UNNAMED = {
  plain,
  "a title": `Measurements\n${plain}`,
  aligned: lines((x, y, t, n) => [n, x, y, t].map((cell) => String(cell).padStart(9)).join("")),
  "decimal commas and spaces": lines((x, y, t) => `${comma(x)} ${comma(y)} ${t}`),
  libsvm: lines((x, y, t) => `${t ? "+1" : "-1"} 1:${x}${y ? ` 2:${y}` : ""} `),
};

test("a table gives the same points however it was saved", () => {
  for (const [forms, names] of [
    [NAMED, ["len", "wid"]],
    [UNNAMED, ["x1", "x2"]],
  ]) {
    for (const [form, file] of Object.entries(forms)) {
      const { points, axes, skipped } = readPoints(file);
      assert.deepEqual([points, axes.map((axis) => axis.name), skipped], [ROWS, names, []], form);
    }
  }
  assert.deepEqual(readPoints(`0,1,2\n${plain}`).points, ROWS);
});

test("rows with a missing value are skipped by line, at either end too", () => {
  const { points, skipped } = readPoints(`a,b,c\nNA,1,0\n\n${plain}\n1,,0\n2,3,\n?,?,1`);
  assert.deepEqual([points, skipped], [ROWS, [2, 9, 10, 11]]);
});

test("odd headers, labels and gaps are read for what they are", () => {
  for (const [file, count, classes, skipped] of [
    ["0,1,label\n0.5,1.5,0\n1.5,0.2,1", 2, ["0", "1"], []],
    ["x,y,c\n1,2,a\n#REF!,4,b\n5,6,b\n7,8,#NV", 2, ["a", "b"], [3, 5]],
    ["c,x,y\n@home,1.5,2\n#ff0000,3,4", 2, ["#ff0000", "@home"], []],
    ["x,y,c\n1,2,a\n3,4,b\n5,6,\n7,8,\n9,1,", 2, ["a", "b"], [4, 5, 6]],
    ["T,P,phase\n10,1.5,0\n20,2.5,1\n30,0.5,1", 3, ["0", "1"], []],
    ["1.5,2,0 # first\n3,4.5,1", 2, ["0", "1"], []],
    [Buffer.from('20,"£20,100",0\n30,"£30,500",1', "latin1"), 2, ["0", "1"], []],
  ]) {
    const table = readPoints(file);
    assert.deepEqual(
      [table.points.length, table.classes, table.skipped],
      [count, classes, skipped],
      String(file),
    );
  }
});

test("nothing is guessed, and a bad row is named", () => {
  for (const [file, message] of [
    [`a,b,c\n1.2.3,4,0\n${plain}`, /line 2, column 1.*1\.2\.3/],
    [`x,4,0\n${plain}`, /line 1, column 1/],
    [`${plain}\n\n1,inf,0`, /line 7, column 2/],
    [`${plain}\n1,2`, /line 6: expected 3 columns, found 2/],
    [`1,2,3,4,0\n${plain}`, /line 1: expected 3 columns, found 5/],
    [`${plain}\n1e99,2,0`, /line 6, column 1/],
    ["a,b,c,d\n1.5,2,3.5,0\n0.5,3,1.5,1", /not evident.*“a”.*“d”/],
    ["30\t52,000\tno\n40\t61,500\tyes", /line 1, column 2.*thousands/],
    [`x,y,c\n${plain}\n5.6,a`, /line 7/],
    [`x,y,c\n${plain}\n5 6 a`, /line 7/],
    ['x,y,c\n1,2,a\n3,4,"b\n5,6,a\n7,8,b', /line 3.*quotation/],
    ["a,y,b\n1.5,0,3\n2.5,1,4\n3.5,0,7", /not evident/],
    ["hours,sleep,age,result\n1,5,20,fail\n2,8,21,fail\n3,5,30,pass", /not evident/],
    ["30\t52.000 €\tno\n40\t61.500 €\tyes", /thousands/],
    ["PK\x03\x04", /workbook.*paste/],
    ["", /no rows/],
    ["1\n3", /no rows/],
    ["1.5,2,0\n".repeat(20001), /20,000 points/],
    [Array.from({ length: 17 }, (_, n) => `${n / 3},1.5,k${n}`).join("\n"), /16 classes/],
    [new Uint8Array((20 << 20) + 1), /20 MB/],
  ]) {
    assert.throws(() => readPoints(file), message, String(file).slice(0, 80));
  }
  assert.throws(() => readPoints(clean, { x1: "length", x2: 1, label: 2 }), /no “length”.*“len”/);
  assert.deepEqual(readPoints("30\t52,000\tno", undefined, "point").points, [[30, 52000, 0]]);
});
