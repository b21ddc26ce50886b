import { fileURLToPath } from "node:url";
import { withoutMathsFonts } from "./build/fonts.js";
import { notices } from "./build/notices.js";
import { oneFile } from "./build/one-file.js";

const built = (name) => fileURLToPath(new URL(`../pkg/${name}`, import.meta.url));

const licences = {
  name: "licences",
  resolveId: (id) => (id === "virtual:notices" ? "\0notices" : null),
  load: (id) => (id === "\0notices" ? `export default ${JSON.stringify(notices())}` : null),
};

/** The bindings' own default path to the wasm would embed it a second time. */
const noDefaultPath = {
  name: "no-default-path",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("curvature_lab.js") ? code.replace(/new URL\(.*import\.meta\.url\)/, "undefined") : null,
};

export default {
  plugins: [withoutMathsFonts, licences, oneFile(built("curvature_lab_bg.wasm"))],
  worker: { plugins: () => [noDefaultPath] },
  resolve: { alias: { "curvature-lab": built("curvature_lab.js") } },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: Infinity,
    modulePreload: false,
    cssCodeSplit: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: { output: { format: "iife" } },
  },
};
