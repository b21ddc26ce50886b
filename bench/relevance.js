// Relevance learning in Chromium against fastrvm, which is native C++, on the same points.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { python, root } from "../scripts/tools.js";
import * as engine from "../tests/api/engine.js";
import { hostPage, table } from "./host.js";

function mixture(size, seed) {
  const lab = engine.Lab.opening();
  lab.apply({ type: "preset", preset: { shape: "mixture", size, noise: 0.4, seed }, keepModel: true });
  return lab.scene().points;
}

async function learn({ points, width }) {
  const { default: init, Lab } = await import("/pkg/curvature_lab.js");
  const { memory } = await init();
  const runs = [];
  for (const end = performance.now() + 500; performance.now() < end; ) {
    const start = performance.now();
    const lab = new Lab({ version: 1, points, model: { kind: "gaussian", width } });
    const { vectors } = lab.learnRelevance();
    runs.push({ time: performance.now() - start, vectors: vectors.length, scene: lab.scene() });
    lab.free();
  }
  return { ...runs.sort((a, b) => a.time - b.time)[0], megabytes: memory.buffer.byteLength / 2 ** 20 };
}

export async function relevance(browser) {
  const test = mixture(20000, 99);
  const sizes = [
    [250, 1],
    [1000, 1],
    [1000, 2],
    [1000, 3],
    [4000, 1],
  ];
  const cases = sizes.map(([size, seed]) => ({
    name: `mixture, seed ${seed}`,
    points: mixture(size, seed),
    test,
    width: 1.15,
  }));
  if (!engine.needsData.skip) {
    const { points } = engine.readPoints(engine.publicFile("banana.dat"));
    cases.push(
      ...[1000, 4000].map((size) => ({
        name: "banana",
        points: points.slice(0, size),
        test: points.slice(size),
        width: 1,
      })),
    );
  }
  const options = {
    input: JSON.stringify(cases),
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
  };
  const program = python("fastrvm", "numpy");
  if (!program)
    return console.log("\nRelevance learning is not compared: fastrvm could not be installed for Python 3.");
  const peers = JSON.parse(execFileSync(program, [join(root, "bench", "fastrvm_peer.py")], options));
  const page = await hostPage(browser);
  const rows = [];
  for (const [i, { name, points, test, width }] of cases.entries()) {
    const own = await page.evaluate(learn, { points, width });
    rows.push({
      data: name,
      points: String(points.length),
      ms: own.time,
      "fastrvm, ms": peers[i].time,
      ratio: peers[i].time / own.time,
      "error, %": engine.errorRate(new engine.Lab(own.scene), test).toFixed(2),
      "fastrvm, %": peers[i].error.toFixed(2),
      vectors: own.vectors,
      MB: own.megabytes,
    });
  }
  table("Relevance learning", rows);
  await page.close();
}
