// What the build needs and cannot install. This keeps to syntax that Node 12 can read.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { compare, satisfies, versionIn } from "./versions.js";

export const TARGET = "wasm32-unknown-unknown";
/** The crate needs less, but wasm-pack's dependencies ask for this. */
const RUST = "1.91";

const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/** What a program prints, or nothing if it is missing or fails. */
function output(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

export const hasTarget = () => existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET));

function nodeNeed() {
  const { node } = process.versions;
  if (!satisfies(versionIn(node), engines.node))
    return `Node ${engines.node}, and this is ${node}. See https://nodejs.org`;
}

function rustNeed() {
  const missing = ["rustc", "cargo"].find((program) => !output(program, "--version"));
  if (missing) return `Rust ${RUST} or later, and ${missing} does not run. Install it from https://rustup.rs`;
  const version = versionIn(output("rustc", "--version"));
  if (version && compare(version, versionIn(RUST)) < 0)
    return `Rust ${RUST} or later, and this is ${version.join(".")}. Run: rustup update`;
  if (!hasTarget() && !output("rustup", "--version"))
    return `Rust's ${TARGET} target, and there is no rustup to add it. Install it from https://rustup.rs`;
}

export const unmetNeeds = () =>
  [nodeNeed(), rustNeed()].filter(Boolean).map((need) => `Building Curvature Lab needs ${need}`);
