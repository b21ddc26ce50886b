// The built wasm, loaded as a Node program would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initSync } from "../../pkg/curvature_lab.js";

export * from "../../pkg/curvature_lab.js";

export const { memory } = initSync({
  module: readFileSync(new URL("../../pkg/curvature_lab_bg.wasm", import.meta.url)),
});

const folder = process.env.CURVATURE_LAB_DATA;
export const needsData = { skip: !folder && "needs CURVATURE_LAB_DATA" };
export const publicFile = (name) => readFileSync(join(folder, name));

export function assertClose(found, expected, tolerance, what = "") {
  const flat = [expected].flat(2);
  const values = typeof found === "number" ? [found] : [...found];
  assert.equal(values.length, flat.length, what);
  const scale = flat.reduce((most, x) => Math.max(most, Math.abs(x)), 1);
  for (const [i, x] of flat.entries()) {
    assert.ok(Math.abs(values[i] - x) <= tolerance * scale, `${what}[${i}]: ${values[i]}, expected ${x}`);
  }
}

export function errorRate(lab, points) {
  const outputs = lab.predict(Float64Array.from(points.flatMap((point) => point.slice(0, 2))));
  return (100 * points.filter((point, n) => Number(outputs[n] > 0.5) !== point[2]).length) / points.length;
}
