import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../scripts/tools.js";

const command = join(root, "js", "command.js");
const page = readFileSync(join(root, "dist", "index.html"), "utf8");
const cwd = mkdtempSync(join(tmpdir(), "curvature-lab-"));
after(() => rmSync(cwd, { recursive: true, force: true }));

const run = (...args) =>
  spawnSync(process.execPath, [command, ...args], { cwd, encoding: "utf8", timeout: 30_000 });

test("the command serves the page alone, and a second one names the busy port", async (t) => {
  const server = spawn(process.execPath, [command, "--port", "0"]);
  t.after(() => server.kill());
  const [address, port] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
  const response = await fetch(`${address}?from=mail`);
  assert.match(response.headers.get("Content-Type"), /^text\/html/);
  assert.ok((await response.text()) === page);
  assert.equal((await fetch(`${address}package.json`)).status, 404);
  assert.match(run("--port", port).stderr, new RegExp(`Port ${port} is in use.*--port`));
});

test("--save writes the page, and --help names the options", () => {
  assert.equal(run("--save", "my page.html").status, 0);
  assert.ok(readFileSync(join(cwd, "my page.html"), "utf8") === page);
  assert.match(run("--help").stdout, /--port NUMBER .*7111.*--save FILE/s);
});

for (const [args, message] of [
  [["--open"], /Unknown option '--open'.*Usage/s],
  [["page.html"], /Unexpected argument 'page.html'/],
  [["--save"], /argument missing/],
  [["--save", join("nowhere", "page.html")], /Could not write "nowhere/],
  [["--save", "page.html", "--port", "0"], /takes no --port/],
  [["--port", "http"], /a number up to 65535/],
  [["--port", "65536"], /a number up to 65535/],
]) {
  test(`the command refuses ${args.join(" ")}`, () => {
    const { status, stderr } = run(...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
