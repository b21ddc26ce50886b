// Turns Vite's output into one HTML file: the styles, the packed page, fonts and engine, and their loader.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import sevenZip from "7z-wasm";
import { build } from "vite";
import { noLoader, noScripts } from "../src/unopened.ts";
import { mathsFonts } from "./fonts.js";
import { withTextFontsCut } from "./text-fonts.js";

async function packed(id, contents) {
  const { FS, callMain } = await sevenZip({ print() {} });
  FS.writeFile("part", contents);
  callMain(["a", "-txz", "-m0=LZMA2:d=2m:fb=273:pb=0", "part.xz", "part"]);
  return `<script type="application/octet-stream" id="${id}">${Buffer.from(FS.readFile("part.xz")).toString("base64")}</script>`;
}

async function loader() {
  const rolldownOptions = {
    input: fileURLToPath(new URL("../src/loader.ts", import.meta.url)),
    output: { format: "iife" },
  };
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    // A browser that is too old for the page must still be able to say so.
    build: { write: false, target: "es2017", rolldownOptions },
  });
  return output[0].code;
}

/** The loader and what it unpacks may run, and nothing may be requested. */
const policy = (script) =>
  [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' blob: 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

const paragraphs = ({ en, ja }) => `<p>${en}</p><p lang="ja">${ja}</p>`;

export const oneFile = (engine) => ({
  name: "one-file",
  enforce: "post",
  async generateBundle(_, bundle) {
    const take = (ending) => {
      const name = Object.keys(bundle).find((name) => name.endsWith(ending));
      const { code, source } = bundle[name];
      delete bundle[name];
      return code ?? source;
    };
    const [page, script] = [bundle["index.html"], await loader()];
    const fonts = await mathsFonts();
    const head = [
      `<meta http-equiv="Content-Security-Policy" content="${policy(script)}">`,
      // It comes first, so that a file that was cut short can say so.
      `<script>${script}</script>`,
      `<style>${await withTextFontsCut(take(".css"))}</style>`,
      await packed("packed-page", take(".js")),
      `<script type="text/plain" id="font-rules">${fonts.rules}</script>`,
      await packed("packed-fonts", fonts.bytes),
      await packed("packed-engine", readFileSync(engine)),
    ];
    page.source = page.source
      .replace(/<script .*?<\/script>|<link rel="stylesheet".*?>/g, "")
      .replace("<!-- noScripts -->", paragraphs(noScripts))
      .replace("<!-- noLoader -->", paragraphs(noLoader))
      .replace("</head>", () => `${head.join("\n")}</head>`);
  },
});
