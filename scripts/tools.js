// Finds or installs what the build needs, given only rustup and Node. No shell is involved.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { hasTarget, TARGET } from "./prerequisites.js";
import { compare, versionIn } from "./versions.js";

export const root = fileURLToPath(new URL("..", import.meta.url));
const WASM_PACK = "0.15.1";

const folders = [join(root, ".tools", "bin"), join(root, "node_modules", ".bin")];
process.env.PATH = [...folders, process.env.PATH].join(delimiter);

export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (error) console.error(`Could not start ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function output(program, ...args) {
  return spawnSync(program, args, { cwd: root, encoding: "utf8" }).stdout ?? "";
}

export const node = (...args) => run(process.execPath, ...args);

/** Runs a package's program by its script, because Windows needs a shell for npm's shims. */
export function tool(name, program, ...args) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  node(join(folder, bin[program]), ...args);
}

export function installPackages(folder = root) {
  const installed = join(folder, "node_modules", ".package-lock.json");
  const changed = (file) => statSync(file).mtimeMs;
  // Under `npm install`, npm has just done this itself.
  if (process.env.npm_lifecycle_event === "prepare" && existsSync(join(folder, "node_modules", "binaryen")))
    return;
  if (existsSync(installed) && changed(installed) >= changed(join(folder, "package-lock.json"))) return;
  node(
    process.env.npm_execpath,
    "ci",
    "--prefix",
    folder,
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  );
}

function installCrate(program, crate, version, ...options) {
  const installed = versionIn(output(program, "--version"));
  if (installed && compare(installed, versionIn(version)) === 0) return;
  console.log(`Installing ${program} ${version} into .tools (once; about a minute)`);
  run("cargo", "install", crate, "--version", version, "--locked", "--debug", "--root", ".tools", ...options);
}

/** The exact version that Cargo.toml asks for of one of the crate's dependencies. */
function pinnedVersion(dependency) {
  const { packages } = JSON.parse(output("cargo", "metadata", "--format-version", "1", "--no-deps"));
  const { req } = packages[0].dependencies.find(({ name }) => name === dependency);
  return versionIn(req).join(".");
}

export function installRustTools() {
  if (!hasTarget()) run("rustup", "target", "add", TARGET);
  const bindgen = pinnedVersion("wasm-bindgen");
  installCrate("wasm-pack", "wasm-pack", WASM_PACK);
  installCrate("wasm-bindgen", "wasm-bindgen-cli", bindgen, "--no-default-features", "--bin", "wasm-bindgen");
}

/** A Python that has these packages: the system's, or one of the project's own in .tools, or none. */
export function python(...packages) {
  const system = process.platform === "win32" ? "python" : "python3";
  const own = join(root, ".tools", "python", process.platform === "win32" ? "Scripts" : "bin", "python");
  const works = (program, ...args) => spawnSync(program, args).status === 0;
  const found = [system, own].find((program) => works(program, "-c", `import ${packages}`));
  if (found) return found;
  const made =
    works(system, "-m", "venv", join(root, ".tools", "python")) &&
    works(own, "-m", "pip", "install", ...packages);
  return made ? own : undefined;
}
