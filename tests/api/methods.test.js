// Every method, with nothing set but its name.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, presets } from "./engine.js";

const METHODS = [
  "gradient",
  "newton",
  "natural-gradient",
  "unitwise",
  "saddle-free",
  "empirical-fisher",
  "momentum",
  "adam",
  "diagonal",
  "kfac",
  "hessian-free",
];

function labOn(preset, method) {
  const lab = Lab.opening();
  lab.apply({ type: "preset", preset, keepModel: false });
  lab.apply({ type: "setOptimiser", method });
  return lab;
}

for (const preset of presets()) {
  test(`every method fits ${preset.shape} with its defaults`, () => {
    const best = labOn(preset, "natural-gradient");
    const start = best.logPosterior();
    best.run(500);
    const enough = start + 0.97 * (best.logPosterior() - start);
    for (const method of METHODS) {
      const lab = labOn(preset, method);
      for (let steps = 0; lab.logPosterior() < enough; steps += 200) {
        const { outcome } = lab.run(200);
        const canGoOn = outcome === "moved" && steps < 20_000;
        assert.ok(canGoOn || lab.logPosterior() >= enough, `${method}: ${outcome} at ${lab.logPosterior()}`);
      }
    }
  });

  test(`no method diverges on ${preset.shape} in batches`, () => {
    for (const method of METHODS) {
      const lab = labOn(preset, method);
      lab.apply({ type: "setBatch", batch: 8 });
      assert.equal(lab.run(200).outcome, "moved", method);
    }
  });
}

test("momentum's default suits many points in large units", () => {
  const points = Array.from({ length: 5000 }, (_, n) => {
    const [year, salary] = [2000 + 15 * Math.sin(n), 40_000 + 9000 * Math.cos(7 * n)];
    return [year, salary, Number(year - 2000 + 6 * Math.sin(13 * n) > (salary - 40_000) / 1000)];
  });
  const fitted = (method) => {
    const lab = new Lab({ version: 2, points, model: { kind: "linear" }, optimiser: { method } });
    assert.equal(lab.run(3000).outcome, "converged", method);
    return lab.logPosterior();
  };
  const top = fitted("newton");
  for (const method of ["momentum", "adam", "diagonal", "kfac", "hessian-free"])
    assert.ok(Math.abs(fitted(method) - top) < 1e-4, method);
});
