// The check before a build, given stand-ins for Rust's programs and a pretended version of Node.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/tools.js";

const skip = process.platform === "win32" && "the stand-ins are shell scripts";
const TOOLS = { rustc: "1.91.0", cargo: "1.91.0", rustup: "1.28.2" };

function run(args, { node = "22.12.0", ...tools }) {
  const PATH = mkdtempSync(join(tmpdir(), "curvature-lab-"));
  for (const [name, version] of Object.entries({ ...TOOLS, ...tools }))
    if (version) writeFileSync(join(PATH, name), `#!/bin/sh\necho ${name} ${version}`, { mode: 0o755 });
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"${node}"})`;
  const options = { cwd: root, env: { PATH }, encoding: "utf8" };
  const result = spawnSync(process.execPath, ["--import", pretend, ...args], options);
  rmSync(PATH, { recursive: true });
  return result;
}

for (const [versions, message] of [
  [{ node: "20.11.1" }, /needs Node .*20\.19.*this is 20\.11\.1/],
  [{ node: "21.7.3" }, /this is 21\.7\.3/],
  [{ node: "22.9.0" }, /this is 22\.9\.0/],
  [{ rustc: "1.90.0" }, /needs Rust 1\.91 or later, and this is 1\.90\.0.*rustup update/],
  [{ cargo: null }, /cargo does not run.*rustup\.rs/],
  [{ rustup: null }, /wasm32-unknown-unknown target, and there is no rustup/],
  [{ node: "18.20.0", rustc: null }, /needs Node.*\n.*rustc does not run/],
]) {
  test(`a build does not begin with ${JSON.stringify(versions)}`, { skip }, () => {
    const { status, stdout, stderr } = run(["scripts/task.js", "build"], versions);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  });
}

test("the oldest versions and far newer ones are accepted", { skip }, () => {
  const check = 'import("./scripts/prerequisites.js").then((check) => console.log(check.unmetNeeds()))';
  for (const versions of [
    { node: "20.19.0" },
    { node: "22.12.0" },
    { node: "100.0.0", rustc: "1.100.0-nightly" },
  ])
    assert.equal(run(["--eval", check], versions).stdout, "[]\n");
});

test("the package asks for the Node that its bundler does", () => {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json")));
  const { engines } = JSON.parse(readFileSync(join(root, "package.json")));
  for (const name of ["vite", "rolldown"])
    assert.equal(engines.node, packages[`node_modules/${name}`].engines.node);
});
