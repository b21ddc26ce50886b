import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import katex from "katex";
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
  "the NumPy script agrees for every model and method, and would notice if it did not",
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
  assert.match(katex.renderToString(tex), /<mtable/);
});
