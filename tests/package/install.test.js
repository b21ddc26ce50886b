// The package and the crate as others get them: outside the checkout, running the documented examples.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { launchOptions } from "../../scripts/browser.js";
import { root } from "../../scripts/tools.js";
import { Lab } from "../api/engine.js";
import { LabPage } from "../browser/page.js";

const manual = readFileSync(join(root, "docs", "api.md"), "utf8");
const block = (language) => manual.match(new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``))[1];
const [example, expected] = [block("js"), block("js").match(/console.log.*\/\/ (.*)/)[1]];

const scratch = mkdtempSync(join(tmpdir(), "curvature-lab-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

// The checkout's compiled dependencies are reused, to save minutes.
const env = { ...process.env, CARGO_TARGET_DIR: join(root, "target") };
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);

function project(name, files) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

/** A repository of the working tree as it stands. */
function repository() {
  const folder = join(scratch, "repository");
  if (existsSync(folder)) return pathToFileURL(folder).href;
  const files = run(root, "git", "ls-files", "--cached", "--others", "--exclude-standard").split("\n");
  for (const file of files.filter((file) => existsSync(join(root, file))))
    cpSync(join(root, file), join(folder, file));
  for (const command of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Snapshot"]]) {
    run(folder, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...command);
  }
  return pathToFileURL(folder).href;
}

async function runsInNodeAndInAPage(name, ...source) {
  const page = '<script type="module" src="./main.js"></script>';
  const folder = project(name, {
    "package.json": '{"type":"module"}',
    "main.js": example,
    "index.html": page,
  });
  npm(folder, "install", "--no-audit", ...source);
  assert.equal(run(folder, process.execPath, "main.js"), expected);
  npm(folder, "exec", "--no", "--", "curvature-lab", "--save", "lab.html");
  await build({ root: folder, logLevel: "error" });
  const server = await preview({ root: folder, preview: { port: 0, host: "127.0.0.1" } });
  const browser = await chromium.launch(launchOptions);
  try {
    const tab = await browser.newPage();
    const printed = tab.waitForEvent("console", (entry) => entry.type() === "log");
    await tab.goto(server.resolvedUrls.local[0]);
    assert.equal((await printed).text(), expected);
    await new LabPage(tab).open(pathToFileURL(join(folder, "lab.html")).href);
    assert.equal(await tab.getByLabel("Data plot").isVisible(), true);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

test("the package from npm pack", async () => {
  // Without its scripts, so that pkg/ is not rebuilt under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json")));
  const folder = project("packed", { "package.json": JSON.stringify(manifest) });
  for (const part of [".gitignore", "dist", "js", "pkg", "src"])
    cpSync(join(root, part), join(folder, part), { recursive: true });
  await runsInNodeAndInAPage("from-tarball", join(folder, npm(folder, "pack", "--silent")));
});

test("the package from a git URL", () => {
  const allowed = Number.parseInt(npm(root, "--version"), 10) >= 12 ? ["--allow-git=root"] : [];
  return runsInNodeAndInAPage("from-git", ...allowed, `git+${repository()}`);
});

test("the crate as a git dependency", () => {
  const manifest = `[package]\nname = "user"\nedition = "2024"\n[[bin]]\nname = "user"\npath = "main.rs"\n[dependencies]\ncurvature-lab = { git = "${repository()}" }\n[profile.dev]\nopt-level = 2\ndebug = false\n`;
  const folder = project("crate", {
    "Cargo.toml": manifest,
    "main.rs": readFileSync(join(root, "examples", "fit.rs")),
  });
  cpSync(join(root, "Cargo.lock"), join(folder, "Cargo.lock"));
  assert.match(run(folder, "cargo", "run", "--quiet"), /^Converged after 6 steps, at ln p = -2\.2831/);
});

test("the documented scene opens", () =>
  assert.equal(new Lab(JSON.parse(block("json"))).weights().length, 3 * 4 + 5 * 4 + 5));
