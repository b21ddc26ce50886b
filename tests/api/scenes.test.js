import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, Lab, readPoints } from "./engine.js";

const points = [
  [-1, 0.5, 0],
  [0.8, -0.2, 1],
  [0.1, 0.9, 1],
];
const base = { version: 1, points, model: { kind: "linear" } };
const many = (count) => Array.from({ length: count }, (_, n) => [Math.sin(n), Math.cos(3 * n), n % 2]);

test("a scene is written out whole, and carries on identically", () => {
  const lab = new Lab({ ...base, model: { kind: "network", hidden: 2 } });
  lab.run(3);
  const scene = lab.scene();
  assert.deepEqual(JSON.parse(JSON.stringify(scene)), scene);
  assert.deepEqual([scene.alpha, scene.seed, scene.classes], [0.01, 1, ["0", "1"]]);
  assert.deepEqual(Object.keys(scene.optimiser), ["method", "rate", "damping", "safeguard", "memory"]);
  const copy = new Lab({ ...scene, weights: lab.weights() });
  assert.deepEqual([copy.run(10), copy.scene()], [lab.run(10), lab.scene()]);
});

test("axes change what the model sees, and predict takes the user's units", () => {
  const axes = [
    { name: "age", centre: 40, scale: 10 },
    { name: "pay", centre: 5e4, scale: 1e4 },
  ];
  const model = { kind: "gaussian", width: 0.7 };
  const scaled = new Lab({
    ...base,
    model,
    axes,
    points: points.map(([a, b, c]) => [40 + 10 * a, 5e4 + 1e4 * b, c]),
  });
  const plain = new Lab({ ...base, model });
  for (const lab of [scaled, plain]) lab.step();
  assertClose(scaled.predict(Float64Array.of(45, 4e4)), [...plain.predict(Float64Array.of(0.5, -1))], 1e-12);
});

test("pruned weights stay at zero and out of the matrices", () => {
  const lab = new Lab({ ...base, alpha: [0.1, "pruned", 0.2] });
  lab.step();
  assert.deepEqual([lab.weights()[1], lab.gradient().length], [0, 2]);
  assert.deepEqual(lab.matrix("hessian").labels, ["w_{0}", "w_{2}"]);
  assert.deepEqual(lab.scene().alpha, [0.1, "pruned", 0.2]);
});

test("no points, one point and one class are ordinary scenes", () => {
  for (const some of [[], points.slice(0, 1), points.slice(1)]) {
    for (const model of [base.model, { kind: "gaussian", width: 1 }, { kind: "network", hidden: 2 }]) {
      assert.equal(new Lab({ ...base, model, points: some }).run(500).outcome, "converged");
    }
  }
});

const BAD_SCENES = [
  [null, /scene.*expected a scene object/],
  [{ points, model: base.model }, /version/],
  [{ ...base, version: 3, lighting: 1 }, /format version 3/],
  [{ ...base, points: [[0, Number.NaN, 0]] }, /points\[0\]\[1\].*finite number/],
  [{ ...base, points: [[0, 1]] }, /points\[0\].*x1, x2, class/],
  [{ ...base, points: [[0, 1, 0.5]] }, /points\[0\]\[2\].*whole number/],
  [{ ...base, points: [[1e200, 1, 0]] }, /points\[0\].*1e50/],
  [{ ...base, points: [[0, 1, 16]] }, /16 classes/],
  [{ ...base, points: [[0, 1, 2]], classes: ["a", "b"] }, /points\[0\].*below 2/],
  [{ ...base, points: many(20001) }, /20,000 points/],
  [{ ...base, model: { kind: "tree" } }, /model\.kind.*linear/],
  [{ ...base, model: { kind: "network" } }, /model.*hidden/],
  [{ ...base, model: { kind: "network", hidden: 65 } }, /64 hidden units/],
  [{ ...base, model: { kind: "network", hidden: [2, 65] } }, /64 hidden units/],
  [{ ...base, model: { kind: "network", hidden: [2, 2, 2, 2, 2] } }, /4 hidden layers/],
  [{ ...base, model: { kind: "network", hidden: [] } }, /model\.hidden.*at least 1/],
  [{ ...base, model: { kind: "network", hidden: [2, 0] } }, /model\.hidden.*at least 1/],
  [{ ...base, model: { kind: "network", hidden: 1.5 } }, /model\.hidden.*whole number/],
  [{ ...base, model: { kind: "network", hidden: 2, activation: "step" } }, /model\.activation.*relu/],
  [{ ...base, model: { kind: "slopes", inputs: 3 } }, /model\.inputs/],
  [{ ...base, likelihood: "poisson" }, /likelihood.*softmax/],
  [{ ...base, likelihood: "gaussian", beta: 0 }, /beta/],
  [{ ...base, axes: "cooked" }, /axes.*"raw"/],
  [{ ...base, version: 2, points: [[1e200, 1, 0], ...points] }, /points\[0\].*1e50/],
  [{ ...base, model: { kind: "polynomial", degree: 13 } }, /degree 12/],
  [{ ...base, model: { kind: "gaussian", width: 0 } }, /model\.width/],
  [{ ...base, alpha: Infinity }, /alpha.*finite/],
  [{ ...base, alpha: -1 }, /alpha.*from 0/],
  [{ ...base, alpha: [1, "gone", 1] }, /alpha\[1\].*"pruned"/],
  [{ ...base, alpha: [1, "pruned", 1], weights: [0, 1, 0] }, /weights\[1\].*pruned/],
  [{ ...base, weights: [1, 2] }, /weights.*3 values, found 2/],
  [{ ...base, axes: [{ scale: 0 }, {}] }, /axes\[0\]\.scale/],
  [{ ...base, optimiser: { method: "adagrad" } }, /optimiser\.method.*newton/],
  [{ ...base, optimizer: {} }, /unknown field `optimizer`/],
];

test("a bad scene is refused by an Error that names the field", () => {
  for (const [scene, message] of BAD_SCENES) assert.throws(() => new Lab(scene), { name: "Error", message });
});

test("a bad call is refused, and the lab stays as it was", () => {
  const lab = new Lab(base);
  const before = lab.scene();
  assert.throws(() => lab.matrix("jacobian"), /kind.*hessian/);
  assert.throws(() => lab.predict(Float64Array.of(1)), /xy.*pairs/);
  assert.throws(() => lab.predict(Float64Array.of(1, Number.NaN)), /xy.*NaN/);
  assert.throws(() => lab.predict([1n, 2n]), /xy/);
  assert.throws(() => lab.predict(null), /xy/);
  assert.throws(() => lab.run(-1), /maxSteps/);
  assert.throws(() => lab.apply({ type: "explode" }), /explode/);
  assert.deepEqual(lab.scene(), before);
});

test("past 2,048 active weights, matrices and steps point to relevance learning", () => {
  const lab = new Lab({ ...base, points: many(2048), model: { kind: "gaussian", width: 1 } });
  for (const call of [() => lab.step(), () => lab.matrix("fisher")]) assert.throws(call, /2,048.*relevance/);
  assertClose(lab.logPosterior(), -2048 * Math.LN2, 1e-12);
});

test("a table spreads into a scene", () => {
  const table = readPoints("height,weight,kind\n1,10,cat\n3,30,ant\n");
  const { classes, axes, points } = new Lab({ ...base, ...table }).scene();
  assert.deepEqual(
    [classes, points],
    [
      ["ant", "cat"],
      [
        [1, 10, 1],
        [3, 30, 0],
      ],
    ],
  );
  assert.deepEqual(axes[1], { name: "weight", centre: 20, scale: 10 });
  assert.throws(() => readPoints("1,2,0\n3,x,1\n4,5,0"), /line 2, column 2/);
});
