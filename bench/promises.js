// What the page promises beyond single frames: size, start, smoothness, idleness and memory.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageUrl } from "../scripts/browser.js";
import { root } from "../scripts/tools.js";
import * as engine from "../tests/api/engine.js";
import { sceneOf } from "./cases.js";
import { table } from "./host.js";
import { openInstrumented } from "./page.js";
import { median } from "./spiral.js";

async function firstPicture(browser) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.shown = new Promise((resolve, reject) => {
      setTimeout(reject, 10_000, "no picture");
      const look = () =>
        document.querySelector(".boundary") && document.querySelector(".numbers")
          ? resolve(performance.now())
          : requestAnimationFrame(look);
      look();
    });
  });
  await page.goto(pageUrl);
  const time = await page.evaluate(() => window.shown);
  await page.close();
  return time;
}

/** Drags a point on every frame, and counts the frames and the new pictures in them. */
async function slowLaptop(browser) {
  const lab = await openInstrumented(browser);
  await lab.page.getByRole("switch", { name: "Keep fitted" }).check();
  const [x, y] = (await lab.marks(0))[0];
  await lab.page.mouse.move(x, y);
  await lab.page.mouse.down();
  await (await lab.page.context().newCDPSession(lab.page)).send("Emulation.setCPUThrottlingRate", {
    rate: 4,
  });
  const rates = await lab.plot.evaluate(
    async (plot, [x, y]) => {
      const shown = [];
      for (let n = 0; n < 240; n++) {
        const time = await new Promise(requestAnimationFrame);
        shown.push([time, plot.querySelector(".boundary").getAttribute("d")]);
        plot.dispatchEvent(
          new PointerEvent("pointermove", {
            pointerId: 1,
            clientX: x + 70 * Math.sin(n / 15),
            clientY: y + 70 * Math.cos(n / 15),
          }),
        );
      }
      const seconds = (shown.at(-1)[0] - shown[60][0]) / 1000;
      return [
        179 / seconds,
        shown.filter(([, path], n) => n > 60 && path !== shown[n - 1][1]).length / seconds,
      ];
    },
    [x, y],
  );
  await lab.page.close();
  return rates;
}

const LARGEST = [
  ["mixture", 2047, { kind: "gaussian", width: 1 }],
  ["threeClasses", 20000, { kind: "network", hidden: 64 }],
];

async function longestTask(browser, recipe) {
  const lab = await openInstrumented(browser);
  const file = join(root, "target", "largest-scene.json");
  writeFileSync(file, JSON.stringify(sceneOf(engine, recipe)));
  await lab.page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver(
      (list) =>
        (window.longest = Math.max(window.longest, ...list.getEntries().map((task) => task.duration))),
    ).observe({ type: "longtask" });
  });
  // From disk, or the test driver's own copying would be the longest task.
  await lab.press(/^Data:/);
  await lab.page.locator(".menu input[type=file]").setInputFiles(file);
  await lab.status.getByText("Opened").waitFor();
  await lab.settled();
  await lab.press("Step", "Magnify the matrices", "Show the model");
  await lab.pick(/^Hessian/, 0.3, 0.3);
  await lab.drag((await lab.marks(0))[0], 30, 30);
  await lab.press("Undo", "Zoom out");
  for (const tab of ["Derivation", "Landscape", "Evidence"]) await lab.tab(tab);
  const longest = await lab.page.evaluate(() => window.longest);
  await lab.page.close();
  return longest || "under 50";
}

async function idle(browser) {
  const lab = await openInstrumented(browser);
  await lab.press("Run");
  await lab.page.waitForTimeout(1500);
  const session = await browser.newBrowserCDPSession();
  const used = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo
      .filter(({ type }) => type === "renderer")
      .reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const before = await used();
  await lab.page.waitForTimeout(3000);
  const spent = (await used()) - before;
  await lab.page.close();
  return (100 * spent) / 3;
}

/** The engine holds the history, so its memory is what could grow. */
function memory() {
  const lab = new engine.Lab({
    ...sceneOf(engine, ["spiral", 200, { kind: "network", hidden: 16 }]),
    optimiser: { method: "gradient" },
  });
  return [1, 2, 3].map(() => {
    for (let n = 0; n < 10_000; n++) {
      lab.step();
      if (n % 10 === 0) lab.apply({ type: "movePoint", index: n % 200, x1: Math.sin(n), x2: Math.cos(n) });
    }
    return Math.round(engine.memory.buffer.byteLength / 2 ** 20);
  });
}

export async function promises(browser) {
  const megabytes = memory();
  const starts = [];
  for (let n = 0; n < 7; n++) starts.push(await firstPicture(browser));
  const [frames, pictures] = await slowLaptop(browser);
  const rows = [
    ["the file, gzipped, kB", gzipSync(readFileSync(new URL(pageUrl))).length / 1000, "1,300"],
    ["first picture, median, ms", median(starts), "300"],
    ["frames a second, dragging with the CPU slowed 4×", frames, "60"],
    ["of which show a new fit", pictures, "60"],
    ["longest main-thread task, 2,048 weights, ms", await longestTask(browser, LARGEST[0]), "50"],
    ["the same, 20,000 points and 64 hidden units", await longestTask(browser, LARGEST[1]), "50"],
    ["idle page, % of a core", await idle(browser), "0"],
    ["engine's MB after each 10,000 steps and 1,000 edits", megabytes.join(", "), "flat"],
  ];
  table(
    "The page as a whole",
    rows.map(([what, measured, target]) => ({ what, measured, target })),
  );
}
