// What each format leaves unsaid, and what format 2 adds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertClose, errorRate, Lab, readPoints } from "./engine.js";

const file = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url)));
const three = Array.from({ length: 12 }, (_, n) => [Math.sin(n), Math.cos(3 * n), n % 3]);
const linear = { kind: "linear" };
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("scenes of format 1 open with the ln p that its last release gave, and are written as format 2", () => {
  for (const { scene, logPosterior } of file("saved/version-1.scores.json")) {
    const lab = new Lab(scene);
    assertClose(lab.logPosterior(), logPosterior, 1e-14);
    const written = lab.scene();
    assert.deepEqual([written.version, written.likelihood], [2, "bernoulli"]);
    assert.equal(new Lab(written).logPosterior(), lab.logPosterior());
  }
});

test("scenes of format 2 open whole", () => {
  for (const { scene, logPosterior } of file("saved/version-2.scores.json")) {
    const lab = new Lab(scene);
    assertClose(lab.logPosterior(), logPosterior, 1e-14);
    assert.deepEqual(lab.scene(), scene);
  }
});

test("a history of format 2 brings back its run, with the method's memory", () => {
  const { scene, history, next } = file("saved/version-2.history.json");
  const lab = new Lab(JSON.parse(scene));
  lab.apply({ type: "resume", history });
  lab.apply({ type: "back" });
  lab.run(2);
  assertClose(lab.weights(), next, 1e-12);
});

test("three classes get a softmax, whose Fisher matrix is not zero between them", () => {
  const between = (scene) => {
    const lab = new Lab({ points: three, model: linear, ...scene });
    return [lab.scene().likelihood, lab.matrix("fisher").values[3], sum(lab.predict([0.3, 0.4]))];
  };
  const [likelihood, entry, total] = between({ version: 2 });
  assert.equal(likelihood, "softmax");
  assertClose([entry, total], [-12 / 9, 1], 1e-14);
  assert.deepEqual(between({ version: 1 }), ["bernoulli", 0, 1.5]);
  assert.deepEqual(between({ version: 2, likelihood: "bernoulli" }), ["bernoulli", 0, 1.5]);
});

test("the usual likelihood follows the number of classes, and a chosen one stays", () => {
  const after = (scene, ...commands) => {
    const lab = new Lab({ version: 2, points: three.filter((p) => p[2] < 2), model: linear, ...scene });
    return commands.map((command) => lab.apply(command) && lab.scene().likelihood);
  };
  const [add, remove] = [{ type: "addClass" }, { type: "removeClass", class: 2 }];
  assert.deepEqual(after({}, add, remove, { type: "undo" }), ["softmax", "bernoulli", "softmax"]);
  assert.deepEqual(after({ points: three, likelihood: "bernoulli" }, add), ["bernoulli"]);
  assert.deepEqual(after({ likelihood: "gaussian" }, add, remove), ["gaussian", "gaussian"]);
});

test("data far from unit size is scaled, once, unless it is called raw", () => {
  const years = { ...file("hard/years-linear.json"), version: 2 };
  const fitted = (scene) => {
    const lab = new Lab(scene);
    assert.equal(lab.run(100).outcome, "converged");
    return errorRate(lab, years.points);
  };
  assert.ok(fitted(years) <= 12);
  assert.ok(fitted({ ...years, axes: "raw" }) > 30);
  assert.equal(fitted({ ...years, version: 1 }), fitted({ ...years, axes: "raw" }));

  const axes = (lab) => lab.scene().axes.map(({ centre, scale }) => [centre, scale]);
  const upTo = (x) =>
    new Lab({
      version: 2,
      points: [
        [0, 1, 0],
        [x, 3, 1],
      ],
      model: linear,
    });
  assert.deepEqual(axes(upTo(-22)), [
    [-11, 11],
    [2, 1],
  ]);
  const small = upTo(20);
  small.apply({ type: "addPoint", point: [2000, 0, 0] });
  assert.deepEqual(axes(new Lab(small.scene())), [
    [0, 1],
    [0, 1],
  ]);
});

test("a curve is least squares in the user's units, and ignores x2 when it predicts", () => {
  const table = readPoints("year,price\n2000,310\n2001,330\n2002,335\n2003,365\n");
  const lab = new Lab({ version: 2, ...table, model: linear, alpha: 0 });
  assertClose(lab.scene().beta, 100, 1e-12);
  assert.deepEqual(lab.run(10), { outcome: "converged", steps: 1 });
  // By hand, the slope is 85/5 and the line passes through the means.
  assertClose(lab.predict([2001.5, 0, 2011.5, 1e9]), [335, 505], 1e-12);
  const grid = { left: 2001, right: 2002, bottom: 0, top: 1, columns: 1, rows: 2 };
  assertClose(lab.surface(grid), [335, 335], 1e-6);
  const noise = ({ axes, beta }) => axes[1].scale / Math.sqrt(beta);
  const before = noise(lab.scene());
  lab.apply({ type: "setScaling", standardise: false });
  assertClose(noise(lab.scene()), before, 1e-12);
});

test("a table of two measurements is a curve, however it was saved", () => {
  const rows = Array.from({ length: 6 }, (_, n) => [0.5 + n, 1.25 * n * n + 0.5]);
  const texts = [
    rows.map((row) => row.join()),
    ["x;y", ...rows.map((row) => row.join(";").replaceAll(".", ","))],
    [",x,y", ...rows.map((row, n) => [n, ...row].join())],
    ["id\tx\ty", ...rows.map((row, n) => [`p${n}`, ...row].join("\t"))],
    ["# x y", ...rows.map((row) => row.join("  "))],
  ].map((lines) => lines.join("\n"));
  const expected = ["gaussian", rows.map((row) => [...row, 0])];
  for (const text of texts) {
    const { likelihood, points } = readPoints(text);
    assert.deepEqual([likelihood, points], expected, text);
  }
  const chosen = readPoints(rows.map((row) => ["a", row[1], row[0]].join()).join("\n"), { x1: 2, x2: 1 });
  assert.deepEqual([chosen.likelihood, chosen.points], expected);
  assert.throws(() => readPoints(`${texts[0]}\n18,71.75`), /line 7.*summary/);
});

test("points without classes cannot test a classifier", () => {
  const { points, classes } = readPoints("1.5,2\n3,4.5");
  const command = { type: "setHeldOut", points, classes };
  assert.throws(() => new Lab({ version: 2, points: three, model: linear }).apply(command), /have none/);
  const curve = new Lab({ version: 2, points: three, model: linear, likelihood: "gaussian" });
  curve.apply(command);
  assert.deepEqual(curve.scene().heldOut, points);
});

test("weights are named layer by layer, and a model without a bias starts from w₁", () => {
  const labels = (model) =>
    new Lab({ version: 2, points: three.slice(0, 2), model }).matrix("fisher").labels.join(" ");
  assert.equal(labels({ kind: "slopes", inputs: 1 }), "w_{1}");
  assert.equal(labels({ kind: "slopes", inputs: 2 }), "w_{1} w_{2}");
  assert.equal(
    labels({ kind: "network", hidden: [1, 2] }),
    "a_{10} a_{11} a_{12} b_{10} b_{11} b_{20} b_{21} c_{10} c_{11} c_{12}",
  );
});

const yearly = (heights) => `year,rain\n${heights.map((height, n) => `${1980 + n},${height}`).join("\n")}`;

test("a noisy table brings the β of its scatter, and a clean one leaves the default", () => {
  // The noise has a standard deviation of 150 / √2.
  const rain = Array.from({ length: 200 }, (_, n) => 800 + 6 * n + 150 * Math.sin(1.7 * n * n));
  const table = readPoints(yearly(rain));
  assertClose(table.axes[1].scale / Math.sqrt(table.beta), 150 / Math.SQRT2, 0.1);
  const lab = new Lab({ ...table, version: 2, model: linear });
  assert.equal(lab.apply({ type: "fit", steps: 10 }).cause, undefined);
  assert.equal(readPoints(yearly(rain.map((_, n) => n * n))).beta, undefined);
});

test("a curve far worse than its noise says so, with the β and the model that would do", () => {
  const lab = new Lab({
    ...readPoints(yearly(Array.from({ length: 30 }, (_, n) => n * n))),
    version: 2,
    model: linear,
  });
  const { cause, rmsError } = lab.apply({ type: "fit", steps: 10 });
  const { scale } = lab.scene().axes[1];
  assert.equal(cause.kind, "misfit");
  assertClose([cause.times, cause.beta], [(10 * rmsError) / scale, (scale / rmsError) ** 2], 1e-9);
  assert.deepEqual(lab.ask({ type: "cure" }).advance(Infinity).value.model, {
    kind: "polynomial",
    degree: 2,
  });

  lab.apply({ type: "setLikelihood", likelihood: "bernoulli" });
  assert.equal(lab.apply({ type: "fit", steps: 100 }).cause.kind, "oneClass");
});

test("the last of some years is not taken for their mean", () => {
  for (const heights of [[1, 2, 4, 8, 16, 32, 64, 128], Array(8).fill(5.5)])
    assert.equal(readPoints(yearly(heights)).points.length, 8);
});
