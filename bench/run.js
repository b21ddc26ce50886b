// npm run bench [-- part [pattern]]

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser.js";
import { files } from "./files.js";
import { library } from "./library.js";
import { limits } from "./limits.js";
import { methods } from "./methods.js";
import { page } from "./page.js";
import { peers } from "./peers.js";
import { promises } from "./promises.js";
import { relevance } from "./relevance.js";
import { spiral } from "./spiral.js";

const parts = { promises, peers, page, files, spiral, methods, relevance, limits, library };
const [chosen, pattern] = process.argv.slice(2);

const browser = await chromium.launch(launchOptions);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Chromium ${browser.version()}`);
for (const part of chosen ? [parts[chosen]] : Object.values(parts))
  await part(browser, pattern && new RegExp(pattern));
await browser.close();
