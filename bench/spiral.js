// Whole tasks, through the JavaScript API in Chromium.

import * as engine from "../tests/api/engine.js";
import { sceneOf } from "./cases.js";
import { hostPage, table } from "./host.js";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function untangle({ points }) {
  const { default: init, Lab } = await import("/pkg/curvature_lab.js");
  await init();
  return Array.from({ length: 20 }, (_, n) => {
    const lab = new Lab({
      version: 1,
      points,
      model: { kind: "network", hidden: 16 },
      alpha: 0.001,
      seed: n + 1,
    });
    const start = performance.now();
    let steps = 1;
    while (steps < 500 && lab.apply({ type: "step" }).mistakes > 0) steps++;
    return { steps, time: performance.now() - start };
  });
}

export async function spiral(browser) {
  const page = await hostPage(browser);
  const sets = { preset: sceneOf(engine, ["spiral", 200, { kind: "linear" }]) };
  if (!engine.needsData.skip) sets["spiral.csv"] = engine.readPoints(engine.publicFile("spiral.csv"));
  const rows = [];
  for (const [data, scene] of Object.entries(sets)) {
    const runs = await page.evaluate(untangle, scene);
    const of = (name) => median(runs.map((run) => run[name]));
    rows.push({
      data,
      "solved, of 20": runs.filter((run) => run.steps < 500).length,
      "median steps": of("steps"),
      "median ms": of("time"),
    });
  }
  table("The spiral, by natural gradient with 16 hidden units", rows);
  await page.close();
}
