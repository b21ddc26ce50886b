// The licences of everything that ends up in the page, read from the packages themselves.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import opentype from "opentype.js";
import { root } from "../../scripts/tools.js";

const FONTS = {
  "Source Sans 3": "@fontsource/source-sans-3/files/source-sans-3-latin-400-normal.woff",
  "Source Serif 4": "@fontsource/source-serif-4/files/source-serif-4-latin-600-normal.woff",
  "KaTeX's fonts": "katex/dist/fonts/KaTeX_Main-Regular.woff",
};

const read = (...path) => readFileSync(join(...path), "utf8");

function crates() {
  const cargo = (...args) => execFileSync("cargo", args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 26 });
  const target = "wasm32-unknown-unknown";
  const tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  // Each line is a name and a version, which may be followed by remarks.
  const linked = tree.split("\n").map((line) => line.trim().split(" "));
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target));
  const isLinked = (crate) =>
    linked.some(([name, version]) => name === crate.name && version === `v${crate.version}`);
  return packages
    .filter(isLinked)
    .map(({ name, license, manifest_path }) => ({ name, license, folder: dirname(manifest_path) }));
}

/** The packages that the page's source imports, and those that they use in a browser. */
function modules() {
  const source = join(root, "www", "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const imports = files.flatMap((file) => [
    ...read(source, file).matchAll(/from "((?:@[\w-]+\/)?\w[\w.-]*)["/]/g),
  ]);
  const [names, found] = [new Set(imports.map(([, name]) => name)), []];
  names.delete("curvature-lab");
  for (const name of names) {
    const folder = join(root, "node_modules", name);
    const { license, dependencies = {}, bin } = JSON.parse(read(folder, "package.json"));
    // A package with a command has its dependencies for that.
    for (const dependency of bin ? [] : Object.keys(dependencies)) names.add(dependency);
    found.push({ name, license, folder });
  }
  return found;
}

/** Every font is under the Open Font License, and names its own copyright holders. */
function fonts() {
  const folder = join(root, "node_modules");
  const credits = Object.entries(FONTS).map(([name, file]) => {
    const font = opentype.parse(new Uint8Array(readFileSync(join(folder, file))).buffer);
    return `${name} (OFL-1.1). ${font.getEnglishName("copyright").replaceAll("\n", "; ")}`;
  });
  const licence = read(folder, "@fontsource/source-sans-3/LICENSE");
  const terms = licence.slice(licence.indexOf("SIL OPEN FONT LICENSE")).replace(/(-{3,}|\s)+/g, " ");
  return [terms.trim(), credits];
}

/** Each licence's terms are given once, under the copyright lines of all who use it. */
export function notices() {
  const groups = new Map();
  for (const { name, license, folder } of [...crates(), ...modules()]) {
    const all = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const mit = all.filter((file) => /mit/i.test(file));
    for (const file of mit.length > 0
      ? [...mit, ...all.filter((file) => /whatwg/i.test(file))]
      : all.slice(0, 1)) {
      const lines = read(folder, file)
        .split("\n")
        .map((line) => line.trim());
      const isHolder = (line) => /^Copyright (?!\[|\{)/.test(line);
      const terms = lines
        .filter((line) => !isHolder(line) && !/^(The )?MIT License/.test(line))
        .join(" ")
        .replace(/\s+/g, " ")
        .trim();
      groups.set(terms, [
        ...(groups.get(terms) ?? []),
        `${name} (${license}). ${lines.filter(isHolder).join("; ")}`,
      ]);
    }
    if (all.length === 0) groups.set("", [...(groups.get("") ?? []), `${name} (${license}).`]);
  }
  return [...groups, fonts()].map(([terms, users]) => `${users.join("\n")}\n\n${terms}`).join("\n\n\n");
}
