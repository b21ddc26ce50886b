import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import sevenZip from "7z-wasm";
import subsetFont from "subset-font";
import { viteSingleFile } from "vite-plugin-singlefile";
import { notices } from "../scripts/notices.js";

const built = (name) => fileURLToPath(new URL(`../pkg/${name}`, import.meta.url));

/** A module whose default export is a string made at build time. */
const virtual = (name, make) => ({
  name,
  resolveId: (id) => (id === `virtual:${name}` ? `\0${name}` : null),
  load: async (id) => (id === `\0${name}` ? `export default ${JSON.stringify(await make())}` : null),
});

/** With xz the engine is a quarter smaller than with gzip, and it unpacks in some 20 ms. */
async function engine() {
  const { FS, callMain } = await sevenZip({ print() {} });
  FS.writeFile("engine", readFileSync(built("curvature_lab_bg.wasm")));
  callMain(["a", "-txz", "-m0=LZMA2:d=2m:fb=273:pb=0", "engine.xz", "engine"]);
  return Buffer.from(FS.readFile("engine.xz")).toString("base64");
}

/** The bindings' own default path to the wasm would embed it a second time. */
const noDefaultPath = {
  name: "no-default-path",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("curvature_lab.js") ? code.replace(/new URL\(.*import\.meta\.url\)/, "undefined") : null,
};

const letters = (from, to) =>
  String.fromCodePoint(...Array.from({ length: to - from + 1 }, (_, i) => from + i));
const [ASCII, GREEK] = [letters(0x20, 0x7e), letters(0x391, 0x3f5)];
const GLYPHS = {
  "Main-Regular": `${ASCII}${GREEK}\u00a0×±ˉ′−∂∇∞∣∥⊤⋅→≃≈≤≥∈∝…`,
  "Main-Bold": letters(0x41, 0x7a) + GREEK,
  "Math-Italic": ASCII + GREEK,
  "Math-BoldItalic": GREEK,
  "Size1-Regular": "()[]{}∑",
  "Size2-Regular": "()[]{}∑∏",
  "Size3-Regular": "()[]{}",
  "Size4-Regular": "()[]{}",
};

/** Keeps only the KaTeX glyphs that the page uses. Any other falls back on the system's fonts. */
const fonts = {
  name: "fonts",
  enforce: "pre",
  async transform(css, id) {
    if (!id.endsWith("katex.min.css")) return null;
    const subset = async (face) => {
      const [, file, name] = face.match(/url\((fonts\/KaTeX_([\w-]+)\.woff2)\)/);
      if (!GLYPHS[name]) return "";
      const font = await subsetFont(readFileSync(join(dirname(id), file)), GLYPHS[name], {
        targetFormat: "woff2",
        noHinting: true,
      });
      return face.replace(/src:[^;}]*/, `src:url(data:font/woff2;base64,${font.toString("base64")})`);
    };
    const FACE = /@font-face\{[^}]*\}/g;
    return (await Promise.all(css.match(FACE).map(subset))).join("") + css.replace(FACE, "");
  },
};

/** Allows the page's own script and no request at all. */
const policy = {
  name: "policy",
  enforce: "post",
  generateBundle(_, { "index.html": page }) {
    // The parser reads a script's line ends as \n before it is hashed.
    const script = page.source.match(/<script type="module"[^>]*>(.*)<\/script>/s)[1].replace(/\r\n?/g, "\n");
    const rules = [
      "default-src 'none'",
      `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
      "worker-src blob:",
      "style-src 'unsafe-inline'",
      "img-src data:",
      "font-src data:",
      "base-uri 'none'",
      "form-action 'none'",
    ];
    page.source = page.source.replace(
      "<title>",
      `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}"><title>`,
    );
  },
};

export default {
  plugins: [fonts, virtual("notices", notices), viteSingleFile(), policy],
  worker: { plugins: () => [noDefaultPath, virtual("engine", engine)] },
  resolve: { alias: { "curvature-lab": built("curvature_lab.js") } },
  build: { outDir: "../dist", emptyOutDir: true, modulePreload: false },
};
