// A blank page in Chromium that can import the project's files, with a fine clock.

import { join } from "node:path";
import { root } from "../scripts/tools.js";

const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export async function hostPage(browser) {
  const page = await browser.newPage();
  await page.route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ headers, contentType: "text/html", body: "" });
    return route.fulfill({ headers, path: join(root, pathname) });
  });
  await page.goto("http://localhost/");
  return page;
}

export function table(title, rows) {
  const cell = (value) =>
    typeof value === "number"
      ? Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en", { maximumFractionDigits: 4 })
      : value;
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const names = Object.keys(rows[0]);
  const body = rows.map((row) => line(Object.values(row).map(cell)));
  console.log([`\n### ${title}\n`, line(names), line(names.map(() => "---")), ...body].join("\n"));
}
