// In Node the package is ready as soon as it is imported.

import { readFileSync } from "node:fs";
import { initSync } from "../pkg/curvature_lab.js";

export * from "../pkg/curvature_lab.js";
export { default } from "../pkg/curvature_lab.js";

initSync({ module: readFileSync(new URL("../pkg/curvature_lab_bg.wasm", import.meta.url)) });
