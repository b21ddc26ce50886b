// Tables in and links out, through the JavaScript API and the page.

import { ods, xlsx } from "../tests/api/workbooks.js";
import { hostPage, table } from "./host.js";
import { measure, openInstrumented } from "./page.js";

function rows(count, format) {
  return Array.from({ length: count }, (_, n) =>
    format(Math.sin(n).toFixed(6), (50 * Math.cos(3 * n)).toFixed(4), n % 2),
  ).join("\r\n");
}

const CELLS = [
  ["x", "y", "class"],
  ...Array.from({ length: 20000 }, (_, n) => [Math.sin(n), 50 * Math.cos(3 * n), `k${n % 2}`]),
];

const FILES = {
  "2,000 rows, commas": `x,y,class\r\n${rows(2000, (...cells) => cells.join())}`,
  "20,000 rows, commas": `x,y,class\r\n${rows(20000, (...cells) => cells.join())}`,
  "20,000 rows, decimal commas, Japanese labels": `長さ;幅;種類\r\n${rows(20000, (x, y, t) => [x, y, t ? "陽性" : "陰性"].join(";").replaceAll(".", ","))}`,
  "20,000 rows, libsvm": rows(20000, (x, y, t) => `${t} 1:${x} 2:${y}`),
  "20,000 rows, .xlsx": xlsx({ data: CELLS }),
  "20,000 rows, .ods": ods(CELLS),
};

async function read(base64) {
  const { default: init, Lab, readPoints } = await import("/pkg/curvature_lab.js");
  await init();
  const bytes = Uint8Array.fromBase64(base64);
  const times = [1, 2, 3].map(() => {
    const start = performance.now();
    new Lab({ version: 1, model: { kind: "linear" }, ...readPoints(bytes) }).free();
    return performance.now() - start;
  });
  return Math.min(...times);
}

export async function files(browser) {
  const [host, results] = [await hostPage(browser), []];
  for (const [file, text] of Object.entries(FILES)) {
    const lab = await openInstrumented(browser);
    const [page] = await measure(lab, ["surface", "heatmaps"], false, () => lab.openFile("points.csv", text));
    const start = performance.now();
    await lab.press("Share");
    await lab.button(/^Link/).click();
    await lab.page.locator("dialog .primary").waitFor();
    results.push({
      file,
      "readPoints and new Lab": await host.evaluate(read, Buffer.from(text).toString("base64")),
      "page, to the picture": page,
      "two clicks to a link or its refusal": performance.now() - start,
    });
    await lab.page.close();
  }
  table("Files, ms", results);
  await host.close();
}
