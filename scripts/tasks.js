// What each npm script does.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchOptions } from "./browser.js";
import { installPackages, installRustTools, node, root, run, tool } from "./tools.js";

const options = process.argv.slice(3);

function engine() {
  installPackages();
  installRustTools();
  run("wasm-pack", "build", "--target", "web", "--mode", "no-install", "--no-pack");
  // npm would obey it and leave pkg/ out of the package.
  rmSync(join(root, "pkg", ".gitignore"), { force: true });
}

function build() {
  engine();
  tool("typescript", "tsc", "--project", "www");
  tool("vite", "vite", "build", "www");
}

function buildForBrowser() {
  build();
  if (!launchOptions.executablePath) tool("@playwright/test", "playwright", "install", "chromium");
}

export const tasks = {
  build,
  prepare() {
    engine();
    // Scripts read the tarball's name from the output of `npm pack`, so nothing else may go there.
    tool("vite", "vite", "build", "www", "--logLevel", "warn");
  },
  start() {
    build();
    tool("vite", "vite", "preview", "www", ...options);
  },
  test() {
    buildForBrowser();
    run("cargo", "test", ...(process.env.CURVATURE_LAB_DATA ? ["--", "--include-ignored"] : []));
    const files = readdirSync(join(root, "tests"), { recursive: true }).filter((file) =>
      file.endsWith(".test.js"),
    );
    node("--test", ...files.map((file) => join("tests", file)));
    tool("@playwright/test", "playwright", "test");
  },
  lint() {
    installPackages();
    installRustTools();
    run("cargo", "fmt", "--check");
    run("cargo", "clippy", "--all-targets", "--", "-D", "warnings");
    run("cargo", "clippy", "--target", "wasm32-unknown-unknown", "--", "-D", "warnings");
    tool("@biomejs/biome", "biome", "ci", "--error-on-warnings");
  },
  bench() {
    buildForBrowser();
    installPackages(join(root, "bench"));
    node("bench/run.js", ...options);
  },
  pictures() {
    buildForBrowser();
    node("scripts/pictures.js");
  },
};
