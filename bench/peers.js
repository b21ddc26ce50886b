// The engine against the fastest libraries that run in a browser, side by side in one page.

import { hostPage, table } from "./host.js";

const SCRIPTS = [
  "@tensorflow/tfjs-core/dist/tf-core.min.js",
  "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.min.js",
  "ml-matrix/matrix.umd.js",
];

export async function peers(browser) {
  const page = await hostPage(browser);
  for (const script of SCRIPTS) await page.addScriptTag({ url: `/bench/node_modules/${script}` });
  table(
    "Against other libraries, ms",
    await page.evaluate(async () => (await import("/bench/contests.js")).compete()),
  );
  await page.close();
}
