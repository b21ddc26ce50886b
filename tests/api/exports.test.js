import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import katex from "katex";
import { onPath } from "../../scripts/browser.js";
import { python } from "../../scripts/tools.js";
import { Lab, readPoints } from "./engine.js";

const withNumpy = python("numpy");
const needsPython = { skip: !withNumpy && !process.env.CI && "needs Python 3" };
const ask = (lab, query) => lab.ask(query).advance(Infinity).value;
const NAMES = ['=HYPERLINK("x", "y")', '<img src=x onerror="alert(1)">', '"""; import os # $\\input{x}$'];
const points = Array.from({ length: 12 }, (_, n) => [Math.sin(n), 1e3 * Math.cos(3 * n), n % 3]);
const axes = [
  { name: "@SUM(A1)", centre: 0.1, scale: 2 },
  { name: NAMES[2], centre: 0, scale: 1e3 },
];
const scene = { version: 1, points, classes: NAMES, axes, model: { kind: "network", hidden: 2 } };

test(
  "the NumPy script agrees for every model, likelihood and method, and would notice if it did not",
  needsPython,
  () => {
    const run = (script) => execFileSync(withNumpy, ["-"], { input: script, encoding: "utf8" });
    const sparse = new Lab({
      ...scene,
      model: { kind: "gaussian", width: 0.5 },
      points: points.map(([a, b]) => [a, b, Number(a > 0)]),
      classes: undefined,
    });
    sparse.learnRelevance();
    const labs = [
      sparse,
      new Lab({ ...scene, points: [] }),
      ...[{ kind: "linear" }, { kind: "polynomial", degree: 3 }, { kind: "gaussian", width: 1 }].map(
        (model) => new Lab({ ...scene, model }),
      ),
      ...["bernoulli", "softmax", "gaussian"].flatMap((likelihood) =>
        [
          { kind: "slopes", inputs: 2 },
          { kind: "polynomial", degree: 2 },
          { kind: "gaussian", width: 1 },
          { kind: "network", hidden: [3, 2, 2], activation: "tanh" },
          { kind: "network", hidden: [3, 3], activation: "relu" },
        ].map((model) => new Lab({ ...scene, model, likelihood, optimiser: { method: "unitwise" } })),
      ),
      ...["momentum", "adam", "diagonal", "kfac", "hessian-free"].flatMap((method) => [
        new Lab({ ...scene, optimiser: { method } }),
        new Lab({
          ...scene,
          model: { kind: "linear" },
          likelihood: "softmax",
          optimiser: { method, batch: 4 },
        }),
      ]),
      new Lab({ ...scene, optimiser: { method: "newton", batch: 5, damping: 1 } }),
      ...["gradient", "newton", "natural-gradient", "unitwise", "saddle-free", "empirical-fisher"].map(
        (method) => new Lab({ ...scene, optimiser: { method } }),
      ),
    ];
    for (const lab of labs) {
      lab.step();
      const script = ask(lab, { type: "script" });
      assert.equal(run(script).match(/: agrees/g).length, 4);
      assert.doesNotMatch(script, /import os|HYPERLINK/);
    }
    assert.throws(() => run(ask(labs.at(-1), { type: "script" }).replace("1 - 2 * y", "1 - y")), {
      stdout: /-H .*DOES NOT AGREE/,
    });
  },
);

test("points leave as CSV with names that no spreadsheet runs, and come back the same", () => {
  const csv = ask(new Lab(scene), { type: "pointsText" });
  assert.doesNotMatch(csv, /(^\ufeff|,)"?[=@]/m);
  const back = readPoints(csv);
  assert.deepEqual(
    back.points.map(([a, b, c]) => [a, b, NAMES.indexOf(back.classes[c])]),
    points,
  );
  assert.deepEqual(
    back.axes.map((axis) => axis.name),
    axes.map((axis) => axis.name),
  );
});

test("a curve leaves as two columns, and comes back as a curve with its held-out points", () => {
  const flat = points.map(([a, b]) => [a, b, 0]);
  for (const count of [12, 8]) {
    const lab = new Lab({
      ...scene,
      likelihood: "gaussian",
      points: points.slice(0, count),
      heldOut: points.slice(count),
    });
    const back = readPoints(ask(lab, { type: "pointsText" }));
    assert.deepEqual(
      [back.likelihood, back.points, back.heldOut ?? []],
      ["gaussian", flat.slice(0, count), flat.slice(count)],
    );
  }
});

test("a matrix leaves as exact CSV and as LaTeX that typesets", () => {
  const lab = new Lab(scene);
  const rows = ask(lab, { type: "matrixText", shown: "residual", format: "csv" }).trim().split("\n");
  assert.match(rows[0], /^,a_10,a_11/);
  assert.deepEqual(
    rows.slice(1).flatMap((row) => row.split(",").slice(1).map(Number)),
    [...lab.matrix("residual").values].map((x) => x + 0),
  );
  const tex = ask(lab, { type: "matrixText", shown: "hessian", format: "latex" });
  assert.ok(tex.includes(`a_{10} & ${(-lab.matrix("hessian").values[0]).toPrecision(4)} &`));
  assert.match(katex.renderToString(tex.match(/\\begin.*\\end\{array\}/s)[0]), /<mtable/);
});

test("the CSV keeps held-out points, and classes apart whose names would be read as one", () => {
  const classes = ["Red", "red", "1", "1.0", "", "NA", "Red"];
  const all = Array.from({ length: 21 }, (_, n) => [Math.sin(n), Math.cos(n), n % 7]);
  const lab = new Lab({ ...scene, classes, points: all.slice(0, 14), heldOut: all.slice(14) });
  const back = readPoints(ask(lab, { type: "pointsText" }));
  assert.equal(back.classes.length, 7);
  const order = back.points.slice(0, 7).map((point) => point[2]);
  const restored = [...back.points, ...back.heldOut].map(([a, b, c]) => [a, b, order.indexOf(c)]);
  assert.deepEqual([back.heldOut.length, restored], [7, all]);
});

test("the LaTeX fits a page when it is included as it says", {
  skip: !onPath("pdflatex") && "needs pdflatex",
}, (context) => {
  const folder = mkdtempSync(join(tmpdir(), "curvature-lab-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const tex = ask(new Lab(scene), { type: "matrixText", shown: "fisher", format: "latex" });
  const [preamble, display] = [/\\usepackage\S+/, /\\\[.*\\\]/].map((part) => tex.match(part)[0]);
  writeFileSync(join(folder, "FILE.tex"), tex);
  writeFileSync(
    join(folder, "notes.tex"),
    `\\documentclass{article}${preamble}\\begin{document}Text ${display}\\end{document}`,
  );
  const log = execFileSync("pdflatex", ["-halt-on-error", "notes"], { cwd: folder, encoding: "utf8" });
  assert.match(log, /Output written/);
  assert.doesNotMatch(log, /Overfull/);
});

test("a matrix too large for a page is refused as LaTeX", () => {
  const lab = new Lab({ ...scene, model: { kind: "network", hidden: 3 } });
  assert.throws(
    () => ask(lab, { type: "matrixText", shown: "fisher", format: "latex" }),
    /room for 16 weights/,
  );
});
