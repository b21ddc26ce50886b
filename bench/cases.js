// The jobs that are timed, as data, so that the crate and the JavaScript API do the very same work.

const network = (hidden) => ({ kind: "network", hidden });
const kernels = { kind: "gaussian", width: 1 };

export const SCENES = {
  "12 points, linear": ["blobs", 12, { kind: "linear" }],
  "200 points, 16 hidden": ["spiral", 200, network(16)],
  "2,000 points, 16 hidden": ["spiral", 2000, network(16)],
  "777 points, 3 classes, 37 hidden": ["threeClasses", 777, network(37)],
  "200 points, 2-8-8-3 softmax": [
    "threeClasses",
    200,
    { kind: "network", hidden: [8, 8], activation: "tanh" },
    "softmax",
  ],
  "a curve, 300 kernels": ["sinc", 300, kernels, "gaussian"],
  "100 kernels": ["mixture", 100, kernels],
  "1,000 kernels": ["mixture", 1000, kernels],
  "20,000 points, degree 7": ["moons", 20000, { kind: "polynomial", degree: 7 }],
};

const grid = { left: -3, right: 3, bottom: -3, top: 3, columns: 200, rows: 200 };
const heatmaps = {
  type: "heatmaps",
  shown: ["hessian", "fisher", "residual"],
  viewport: { resolution: 180 },
};

const entrants = ["newton", "natural-gradient", "gradient"].map((method) => ({ method }));
const entry = { matrix: "hessian", row: 1, column: 2 };

export const JOBS = {
  Fisher: [{ matrix: "fisher" }],
  Hessian: [{ matrix: "hessian" }],
  step: [{ apply: { type: "step" } }],
  selection: [{ ask: { type: "inspect", entry } }, { ask: { type: "halos", source: { entry } } }],
  "derivation, checked": ({ model, likelihood = "bernoulli" }) => {
    const source = model.kind === "network" ? "kurita" : "prml";
    return [{ ask: { type: "derive", name: likelihood === "bernoulli" ? source : likelihood } }];
  },
  "1,000 redraws": [{ ask: { type: "resample", draws: 1000, viewport: heatmaps.viewport } }],
  diagram: [{ ask: { type: "diagram", grid: { ...grid, columns: 24, rows: 24 }, include: [] } }],
  landscape: [{ ask: { type: "landscape", slice: { span: { weights: [1, 2] }, zoom: 1 } } }],
  spectra: [{ ask: { type: "spectra" } }],
  eigenvector: [{ ask: { type: "mode", mode: { matrix: "hessian", index: 0 }, grid } }],
  "race, 3 × 10 steps": [{ ask: { type: "race", plan: { entrants, steps: 10, stretch: 1 } } }],
  posterior: [
    { type: "precisions" },
    { type: "samples", grid },
    { type: "covariance", viewport: heatmaps.viewport },
  ].map((ask) => ({ ask })),
  "moderated surface": [{ ask: { type: "moderated", grid: { ...grid, columns: 64, rows: 64 } } }],
  "round of 7.116": ({ model }) => model.kind !== "network" && [{ apply: { type: "reestimate" } }],
  "relevance learning": ({ model, points }) =>
    model.kind !== "network" && points.length <= 6000 && [{ apply: { type: "learnRelevance", warm: false } }],
  "sweep of α": ({ model, points }) =>
    !(model.hidden && points.length > 200) && [{ ask: { type: "sweep", setting: "alpha" } }],
  "CSV and script": [
    { type: "matrixText", shown: "hessian", format: "csv" },
    { type: "pointsText" },
    { type: "script" },
  ].map((ask) => ({ ask })),
  "drag frame": [
    { apply: { type: "movePoint", index: 0, x1: 0.3, x2: 0.1 } },
    ...[{ type: "score" }, { type: "surface", grid }, heatmaps].map((ask) => ({ ask })),
  ],
};

/** A preset under some model, two steps in, so that its weights are not all zero. */
export function sceneOf({ Lab, presets }, [shape, size, model, likelihood = "bernoulli"]) {
  const lab = Lab.opening();
  lab.apply({
    type: "preset",
    preset: { ...presets().find((p) => p.shape === shape), size },
    keepModel: false,
  });
  lab.apply({ type: "setModel", model });
  lab.apply({ type: "setLikelihood", likelihood });
  if (lab.summary().activeWeights <= 2048) lab.run(2);
  const scene = lab.scene();
  lab.free();
  return scene;
}
