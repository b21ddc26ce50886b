// Every method on the spiral, each with its tuned rate, through the JavaScript API in Chromium.

import * as engine from "../tests/api/engine.js";
import { sceneOf } from "./cases.js";
import { hostPage, table } from "./host.js";
import { median } from "./spiral.js";

const METHODS = [
  "gradient",
  "momentum",
  "adam",
  "diagonal",
  "unitwise",
  "kfac",
  "hessian-free",
  "empirical-fisher",
  "natural-gradient",
  "newton",
  "saddle-free",
];
const MODELS = {
  "2-16-1": { kind: "network", hidden: 16 },
  "2-8-8-1": { kind: "network", hidden: [8, 8], activation: "tanh" },
};
const [SEEDS, MOST_STEPS] = [9, 10_000];

async function untangle({ scene, method, seeds, most }) {
  const { default: init, Lab } = await import("/pkg/curvature_lab.js");
  await init();
  // The rate is tuned from a start that is not among those timed.
  const rate = new Lab({ ...scene, seed: 0 }).apply({ type: "tuneRate", method }).tuned;
  const runs = Array.from({ length: seeds }, (_, n) => {
    const lab = new Lab({ ...scene, seed: n + 1, optimiser: { method, rate } });
    const start = performance.now();
    for (let steps = 1; steps <= most; steps++) {
      const { mistakes, step } = lab.apply({ type: "step" });
      if (mistakes === 0) return { steps, time: performance.now() - start };
      if (step.outcome !== "moved") break;
    }
    return undefined;
  });
  return { rate, solved: runs.filter(Boolean) };
}

export async function methods(browser) {
  const page = await hostPage(browser);
  const { points } = sceneOf(engine, ["spiral", 200, { kind: "linear" }]);
  for (const [name, model] of Object.entries(MODELS)) {
    const rows = [];
    for (const method of METHODS) {
      const scene = { version: 2, points, model, alpha: 0.001 };
      const { rate, solved } = await page.evaluate(untangle, {
        scene,
        method,
        seeds: SEEDS,
        most: MOST_STEPS,
      });
      const of = (field) => median(solved.map((run) => run[field])) ?? "–";
      rows.push({
        method,
        η: rate,
        [`solved, of ${SEEDS}`]: solved.length,
        "median steps": of("steps"),
        "median ms": of("time"),
      });
    }
    table(`The spiral on ${name}, until every point is classified`, rows);
  }
  await page.close();
}
