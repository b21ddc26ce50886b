import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, presets, readPoints } from "./engine.js";

const isRefusal = (pattern) => (error) => error.refusal !== undefined && pattern.test(error.message);

test("a command with an unknown field is refused by its name", () => {
  const lab = Lab.opening();
  for (const command of [
    { type: "step", stray: 1 },
    { type: "undo", stray: 1 },
    { type: "setOptimiser", stray: 0.1 },
    { type: "addPoint", point: [0, 0, 0], stray: 1 },
    { type: "preset", preset: { ...presets()[0], stray: 1 }, keepModel: false },
  ]) {
    assert.throws(() => lab.apply(command), isRefusal(/unknown field `stray`/));
  }
  assert.deepEqual(lab.scene(), Lab.opening().scene());
});

test("an argument that throws when it is read is refused, and the lab carries on", () => {
  const lab = Lab.opening();
  const trapped = (target, key, get = () => assert.fail("no")) =>
    Object.defineProperty(target, key, { get, enumerable: true });
  const revoked = Proxy.revocable([], {});
  revoked.revoke();
  const detached = Float64Array.of(1, 2);
  structuredClone(detached, { transfer: [detached.buffer] });
  const hostile = [trapped({}, "type"), trapped([1, 2], 0), revoked.proxy, detached];
  for (const value of [...hostile, { type: "setWeights", weights: detached }, { point: trapped([], 0) }]) {
    for (const call of ["apply", "ask", "surface", "matrix", "predict"])
      assert.throws(() => lab[call](value), isRefusal(/./), call);
    assert.throws(() => new Lab(value), isRefusal(/./));
    assert.throws(() => readPoints("1,2,a", value), isRefusal(/./));
  }
  assert.throws(() => lab.apply(trapped({}, "type", () => lab.step())), isRefusal(/plain data/));
  assert.equal(lab.step().outcome, "moved");
});

test("too many pairs, or too fine a grid, are refused at once", () => {
  const lab = Lab.opening();
  for (const xy of [new Float64Array(40e6), Array(4e9)])
    assert.throws(() => lab.predict(xy), isRefusal(/10,000,000 pairs/));
  const grid = { left: 0, right: 1, bottom: 0, top: 1, columns: 1024, rows: 1024 };
  assert.equal(lab.surface(grid).length, 1024 ** 2);
  assert.throws(() => lab.surface({ ...grid, rows: 1025 }), isRefusal(/grid.rows/));
});
