import assert from "node:assert/strict";
import { test } from "node:test";
import { memory } from "./engine.js";
import { LIMITS } from "./limits.js";

test("just past each limit is a refusal that names it, in little memory", () => {
  for (const [name, job] of Object.entries(LIMITS)) assert.throws(() => job(1), new RegExp(name));
  assert.ok(memory.buffer.byteLength < 32 * 2 ** 20);
});

test("just inside each limit the job works", () => {
  for (const [name, job] of Object.entries(LIMITS)) assert.ok(job(0), name);
  assert.ok(memory.buffer.byteLength < 500 * 2 ** 20);
});
