import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { viteSingleFile } from "vite-plugin-singlefile";
import { notices } from "../scripts/notices.js";

const built = (name) => fileURLToPath(new URL(`../pkg/${name}`, import.meta.url));

/** Embeds the engine once, gzipped: base64 of raw wasm compresses a third worse. */
const engine = () => ({
  name: "engine",
  enforce: "pre",
  resolveId: (id) => (id === "virtual:engine" ? "\0engine" : null),
  load(id) {
    if (id !== "\0engine") return null;
    const packed = gzipSync(readFileSync(built("curvature_lab_bg.wasm")), { level: 9 });
    return `export default "${packed.toString("base64")}"`;
  },
  transform: (code, id) =>
    id.endsWith("curvature_lab.js") ? code.replace(/new URL\(.*import\.meta\.url\)/, "undefined") : null,
});

/** A module whose default export is a string made at build time. */
const virtual = (name, make) => ({
  name,
  resolveId: (id) => (id === `virtual:${name}` ? `\0${name}` : null),
  load: async (id) => (id === `\0${name}` ? `export default ${JSON.stringify(await make())}` : null),
});

const FONTS = /KaTeX_(Main-Regular|Main-Bold|Math-Italic|Math-BoldItalic|Size\d-Regular)\.woff2/;

/** Keeps only the KaTeX fonts that the equations use, in one format. */
const fonts = {
  name: "fonts",
  enforce: "pre",
  transform(css, id) {
    if (!id.endsWith("katex.min.css")) return null;
    const trimmed = (face) => (FONTS.test(face) ? face.replace(/,url\([^;}]*/, "") : "");
    return css.replace(/@font-face\{[^}]*\}/g, trimmed);
  },
};

export default {
  plugins: [fonts, virtual("notices", notices), viteSingleFile()],
  worker: { plugins: () => [engine()] },
  resolve: { alias: { "curvature-lab": built("curvature_lab.js") } },
  build: { outDir: "../dist", emptyOutDir: true, modulePreload: false },
};
