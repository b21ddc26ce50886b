import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertClose, errorRate, Lab, needsData, publicFile, readPoints } from "./engine.js";

const cases = ["derivatives", "general"].flatMap((name) =>
  JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url))),
);

for (const { name, scene, expected } of cases) {
  test(`matches automatic differentiation: ${name}`, () => {
    const lab = new Lab(scene);
    assertClose(lab.logPosterior(), expected.logPosterior, 1e-9, "ln p");
    assertClose(lab.gradient(), expected.gradient, 1e-9, "gradient");
    assertClose(
      lab.predict(Float64Array.from(expected.predict.at.flat())),
      expected.predict.outputs,
      1e-9,
      "predict",
    );
    for (const [kind, values] of Object.entries(expected.matrix)) {
      const matrix = lab.matrix(kind);
      assertClose(matrix.values, values, 1e-9, kind);
      assert.equal(new Set(matrix.labels).size, matrix.size);
    }
    for (const [method, weights] of Object.entries(expected.weightsAfterStep)) {
      const stepper = new Lab({ ...scene, optimiser: { ...scene.optimiser, method } });
      stepper.step();
      assertClose(stepper.weights(), weights, 1e-9, method);
    }
    for (const [method, weights] of Object.entries(expected.weightsAfterThreeSteps ?? {})) {
      const stepper = new Lab({ ...scene, optimiser: { ...scene.optimiser, method } });
      stepper.run(3);
      assertClose(stepper.weights(), weights, 1e-9, method);
    }
  });
}

test("Newton reaches the known fits of Ripley's data", needsData, () => {
  const [{ points }, held] = ["synth.tr", "synth.te"].map((name) => readPoints(publicFile(name)));
  const fit = (model, steps, logPosterior, error) => {
    const lab = new Lab({ version: 1, points, model, alpha: 0.01, optimiser: { method: "newton" } });
    assert.equal(lab.run(steps).outcome, "converged");
    assert.equal(lab.logPosterior().toFixed(6), logPosterior);
    assert.equal(errorRate(lab, held.points), error);
    return [...lab.weights()].map((w) => w.toFixed(6));
  };
  assert.deepEqual(fit({ kind: "linear" }, 10, "-81.607987", 11.4), ["-5.891891", "2.019276", "11.645621"]);
  fit({ kind: "gaussian", width: 0.5 }, 12, "-60.247149", 9.3);
});
