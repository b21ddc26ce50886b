// Runs in the page. Each peer's result is compared with the engine's before either is timed.

import * as engine from "../pkg/curvature_lab.js";
import { sceneOf } from "./cases.js";
import * as jax from "./node_modules/@jax-js/jax/dist/index.js";
import * as plain from "./plain.js";

const { tf, mlMatrix } = globalThis;
const GRID = { left: -3, right: 3, bottom: -3, top: 3, columns: 256, rows: 256 };
const TICKS = Float32Array.from({ length: 256 }, (_, i) => -3 + (6 * (i + 0.5)) / 256);

/** The engine's side of a contest. Setting the weights again drops what it has cached for them. */
function ours(scene, work, prepare = () => {}) {
  const lab = new engine.Lab(scene);
  const before = () => {
    lab.apply({ type: "setWeight", place: 0, value: 1e3 });
    lab.apply({ type: "undo" });
    prepare(lab);
  };
  return {
    before,
    run: () => work(lab),
    after: () => lab.summary().cursor > 0 && lab.apply({ type: "undo" }),
  };
}

/** The values are read outside `tidy`, which would otherwise walk through every one of them. */
function inTfjs(work) {
  const tensor = tf.tidy(work);
  const values = tensor.dataSync();
  tensor.dispose();
  return values;
}

/** Peers are handed Φ, and the outputs at the current weights, for nothing. */
function kernels(count) {
  const scene = { ...sceneOf(engine, ["mixture", count, { kind: "gaussian", width: 1 }]), alpha: 1 };
  const { points } = scene;
  const kernel = (a, b) => Math.exp(-((a[0] - b[0]) ** 2) - (a[1] - b[1]) ** 2);
  const columns = Float64Array.from(
    [points.map(() => 1), ...points.map((centre) => points.map((p) => kernel(p, centre)))].flat(),
  );
  const y = new engine.Lab(scene).predict(points.flatMap((p) => p.slice(0, 2)));
  const [size, b] = [count + 1, y.map((y) => y * (1 - y))];
  // tfjs is much faster with an explicit transpose than with its flag.
  const [left, weights] = [
    tf.tensor2d(Float32Array.from(columns), [size, count]),
    tf.tensor1d(Float32Array.from(b)),
  ];
  const right = tf.transpose(left);
  return {
    scene,
    size,
    columns,
    y,
    b,
    left,
    product: () => inTfjs(() => tf.matMul(tf.mul(left, weights), right)),
  };
}

function* basisContests(count) {
  const { scene, size, columns, y, b, left, product } = kernels(count);
  const fisher = ours(scene, (lab) => lab.matrix("fisher").values);
  yield [`Fisher matrix, ${count}×${size}`, fisher, "tfjs-wasm, f32", product, 1.3, 1e-4];
  yield [
    `Fisher matrix, ${count}×${size}`,
    fisher,
    "JavaScript, f64",
    () => plain.fisher(columns, b, size),
    4,
    1e-10,
  ];
  const errors = tf.tensor2d(
    scene.points.map((p, n) => p[2] - y[n]),
    [count, 1],
  );
  const newton = () => {
    const matrix = mlMatrix.Matrix.from1DArray(size, size, product());
    for (let i = 0; i < size; i++) {
      matrix.set(i, i, matrix.get(i, i) + scene.alpha);
      for (let j = 0; j < i; j++) matrix.set(j, i, matrix.get(i, j));
    }
    const gradient = Array.from(
      inTfjs(() => tf.matMul(left, errors)),
      (g, i) => g - scene.alpha * scene.weights[i],
    );
    const step = new mlMatrix.CholeskyDecomposition(matrix).solve(mlMatrix.Matrix.columnVector(gradient));
    return scene.weights.map((w, i) => w + step.get(i, 0));
  };
  yield [
    `Newton step, ${size} weights`,
    ours(scene, (lab) => lab.step() && lab.weights()),
    "tfjs-wasm and ml-matrix",
    newton,
    2.5,
    1e-3,
  ];
}

function eigenContest(size) {
  const { scene } = kernels(size - 1);
  const ask = (lab, query) => {
    const question = lab.ask(query);
    const { value } = question.advance(Infinity);
    question.free();
    return value;
  };
  const matrix = mlMatrix.Matrix.from1DArray(
    size,
    size,
    new engine.Lab(scene).matrix("hessian").values,
  ).neg();
  const peer = () =>
    new mlMatrix.EigenvalueDecomposition(matrix, { assumeSymmetric: true }).realEigenvalues.toReversed();
  const buildMatrix = (lab) => ask(lab, { type: "heatmaps", shown: ["fisher"], viewport: { resolution: 1 } });
  return [
    `eigenvalues, ${size}`,
    ours(scene, (lab) => ask(lab, { type: "spectra" })[0].values, buildMatrix),
    "ml-matrix",
    peer,
    3.5,
    1e-10,
  ];
}

function jaxHessian({ points, weights, alpha }) {
  const np = jax.numpy;
  // It is faster on sizes padded to 32; the padding is masked out.
  const padded = Array.from({ length: 224 }, (_, n) => points[n] ?? [0, 0, 0]);
  const data = [
    padded.map(([x1, x2]) => [1, x1, x2]),
    padded.map((p) => p[2]),
    padded.map((_, n) => Number(n < points.length)),
  ];
  const [x, t, mask, w] = [...data, weights].map((values) => np.array(values));
  const lnP = (w) => {
    const y = jax.nn.sigmoid(np.matmul(x.ref, w.ref.slice([0, 48]).reshape([16, 3]).transpose()));
    const u = np.dot(y, w.ref.slice([49, 65])).add(w.ref.slice(48));
    const terms = u.ref.mul(t.ref).sub(np.log(np.exp(u).add(1)));
    return terms
      .mul(mask.ref)
      .sum()
      .sub(
        w.ref
          .mul(w)
          .sum()
          .mul(alpha / 2),
      );
  };
  const hessian = jax.jit(jax.hessian(lnP));
  return () => hessian(w.ref).dataSync();
}

function* networkContests() {
  const scene = sceneOf(engine, ["spiral", 200, { kind: "network", hidden: 16 }]);
  const hessian = ours(scene, (lab) => lab.matrix("hessian").values);
  yield ["Hessian, 2-16-1, 200 points", hessian, "jax-js jit, f32", jaxHessian(scene), 40, 1e-3];
  yield [
    "Hessian, 2-16-1, 200 points",
    hessian,
    "JavaScript, f64",
    () => plain.networkHessian(scene),
    2.5,
    1e-10,
  ];
  const w = scene.weights;
  const inputs = tf.tensor2d([...TICKS].flatMap((x2) => [...TICKS].map((x1) => [1, x1, -x2])));
  const [a, b] = [tf.transpose(tf.tensor2d(w.slice(0, 48), [16, 3])), tf.tensor2d(w.slice(49), [16, 1])];
  const peer = () => inTfjs(() => tf.sigmoid(tf.add(tf.matMul(tf.sigmoid(tf.matMul(inputs, a)), b), w[48])));
  yield [
    "surface, 256², 16 hidden units",
    ours(scene, (lab) => lab.surface(GRID)),
    "tfjs-wasm",
    peer,
    5,
    1e-4,
  ];
}

function kernelSurfaceContest() {
  const { scene } = kernels(250);
  const [bias, ...weights] = scene.weights;
  const [across, down, w] = [
    tf.tensor2d(TICKS, [1, 256]),
    tf.tensor2d(
      TICKS.map((x) => -x),
      [256, 1],
    ),
    tf.tensor1d(weights),
  ];
  const [c1, c2] = [
    tf.tensor2d(
      scene.points.map((p) => p[0]),
      [250, 1],
    ),
    tf.tensor1d(scene.points.map((p) => p[1])),
  ];
  const bell = (x, centres) => tf.exp(tf.neg(tf.squaredDifference(x, centres)));
  const peer = () =>
    inTfjs(() => tf.sigmoid(tf.add(tf.matMul(tf.mul(bell(down, c2), w), bell(across, c1)), bias)));
  return [
    "surface, 256², 250 Gaussians",
    ours(scene, (lab) => lab.surface(GRID)),
    "tfjs-wasm, separable",
    peer,
    1,
    1e-4,
  ];
}

function timed({ before, run, after }) {
  before?.();
  const start = performance.now();
  const result = run();
  const time = performance.now() - start;
  after?.();
  return { result, time };
}

/** The least of interleaved runs. */
function judge([job, own, against, peer, target, tolerance]) {
  const sides = [own, { run: peer }];
  const [expected, found] = sides.map((side) => timed(side).result);
  const scale = expected.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  if (
    found.length !== expected.length ||
    !expected.every((x, i) => Math.abs(x - found[i]) <= tolerance * scale)
  ) {
    throw new Error(`${job}: ${against} does not agree`);
  }
  const least = [Infinity, Infinity];
  for (let round = 0; round < 6; round++) {
    for (const [i, side] of sides.entries()) {
      for (const end = performance.now() + 80; performance.now() < end; )
        least[i] = Math.min(least[i], timed(side).time);
    }
  }
  return { job, engine: least[0], against, peer: least[1], ratio: least[1] / least[0], target };
}

export async function compete() {
  await engine.default();
  // One thread each, as on a page opened from a file.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  tf.wasm.setWasmPaths("/bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
  await tf.setBackend("wasm");
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  return [
    ...basisContests(250),
    ...basisContests(1000),
    ...networkContests(),
    ...[33, 101, 251].map(eigenContest),
    kernelSurfaceContest(),
  ].map(judge);
}
