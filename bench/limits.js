// How long the answer takes at each limit, in Node, and to a link that inflates past one.

import { deflateSync } from "node:zlib";
import { pageUrl } from "../scripts/browser.js";
import { LIMITS } from "../tests/api/limits.js";
import { table } from "./host.js";
import { openInstrumented } from "./page.js";

async function time(work) {
  const start = performance.now();
  await Promise.resolve()
    .then(work)
    .catch(() => {});
  return performance.now() - start;
}

export async function limits(browser) {
  const rows = [];
  for (const [limit, job] of Object.entries(LIMITS)) {
    rows.push({
      limit,
      "just inside": await time(() => job(0)),
      "refusal just past": await time(() => job(1)),
    });
  }
  const [lab, bomb] = [
    await openInstrumented(browser),
    deflateSync(Buffer.alloc(400e6, " ")).toString("base64url"),
  ];
  const refusal = await time(() =>
    lab.page.goto(`${pageUrl}#scene=${bomb}`).then(() => lab.page.locator(".refused").waitFor()),
  );
  table("At the limits, ms", [...rows, { limit: "a link that inflates to 400 MB", inside: "–", refusal }]);
  await lab.page.close();
}
