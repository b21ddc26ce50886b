// Times the built page, from an input event to the moment its result has been drawn and laid out.

import * as engine from "../tests/api/engine.js";
import { LabPage } from "../tests/browser/page.js";
import { SCENES, sceneOf } from "./cases.js";
import { table } from "./host.js";

/** Runs in the page. A frame counts once it holds what `shows` asks for. */
function instrument() {
  const { Worker } = window;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        const { awaited } = window;
        if (!awaited) return;
        for (const answer of data.answers.values()) awaited.shows.delete(answer.value?.type);
        if (awaited.shows.size > 0) return;
        window.awaited = undefined;
        // A task of its own, so that it comes after the page's handler and its rendering.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          document.body.getBoundingClientRect();
          window.times.push(performance.now() - awaited.since);
        };
        port2.postMessage(null);
      });
    }
  };
  const start = () => {
    if (window.shows) window.awaited ??= { since: performance.now(), shows: new Set(window.shows) };
  };
  addEventListener("pointermove", (event) => event.buttons && start(), true);
  addEventListener("pointerup", () => window.onRelease && start(), true);
  addEventListener("change", (event) => event.target.type === "file" && start(), true);
}

export async function openInstrumented(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-GB" });
  await page.addInitScript(instrument);
  const lab = new LabPage(page);
  await lab.open();
  return lab;
}

/** Milliseconds from each input during `work` until the answers named in `shows` are on the page. */
export async function measure({ page }, shows, onRelease, work) {
  await page.evaluate((settings) => Object.assign(window, settings), {
    shows,
    onRelease,
    times: [],
    awaited: undefined,
  });
  await work();
  return page.evaluate(() => {
    window.shows = undefined;
    return window.times.sort((a, b) => a - b);
  });
}

export const percentile = (times, share) =>
  times[Math.min(times.length - 1, Math.floor(share * times.length))];

/** Drags a point in a circle, one move for each frame that the page shows. */
export async function dragTimes(lab, shows, moves = 120) {
  const [x, y] = (await lab.marks(0)).at(-1);
  const { mouse } = lab.page;
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 8, y);
  await lab.settled();
  const end = Date.now() + 4000;
  const times = await measure(lab, shows, false, async () => {
    for (let n = 1; n <= moves && Date.now() < end; n++) {
      await mouse.move(x + 8 + 25 * Math.sin(n / 9), y + 25 * (1 - Math.cos(n / 9)));
      await lab.page.waitForFunction(() => !window.awaited);
    }
  });
  await mouse.up();
  await lab.settled();
  return times;
}

const VIEWS = [
  ["Landscape", "landscape", ["xor", 50, { kind: "network", hidden: 2 }]],
  ["Derivation", "derive", ["xor", 50, { kind: "network", hidden: 2 }]],
  ["Race", "race", SCENES["12 points, linear"]],
];

async function views(browser) {
  const rows = [];
  for (const [tab, answer, recipe] of VIEWS) {
    const lab = await openInstrumented(browser);
    await lab.openScene(sceneOf(engine, recipe));
    await lab.tab(tab);
    if (tab === "Derivation") await lab.press("Show all");
    const times = await dragTimes(lab, ["surface", answer]);
    rows.push({
      tab,
      points: recipe[1],
      weights: sceneOf(engine, recipe).weights.length,
      median: percentile(times, 0.5),
      "95th": percentile(times, 0.95),
    });
    await lab.page.close();
  }
  table("Dragging a point with another tab open, ms", rows);
}

export async function page(browser) {
  const rows = [];
  const shows = ["surface", "heatmaps"];
  for (const [name, recipe] of Object.entries(SCENES)) {
    const lab = await openInstrumented(browser);
    await lab.openScene(sceneOf(engine, recipe));
    const steps = await measure(lab, shows, true, () => lab.press("Step", "Step", "Step"));
    const selections = await measure(lab, ["inspect", "halos"], true, async () => {
      for (const share of [0.1, 0.5, 0.9]) await lab.pick(/^Hessian/, share, 0.2);
    });
    await lab.page.keyboard.press("Escape");
    const drags = await dragTimes(lab, shows);
    await lab.page.getByRole("switch", { name: "Keep fitted" }).check();
    await lab.settled();
    const fitted = await dragTimes(lab, shows);
    rows.push({
      scene: name,
      "step, median": percentile(steps, 0.5),
      "selection, median": percentile(selections, 0.5),
      "drag, median": percentile(drags, 0.5),
      "drag, 95th": percentile(drags, 0.95),
      "drag with Keep fitted, 95th": percentile(fitted, 0.95),
    });
    await lab.page.close();
  }
  table("Page, ms", rows);
  await views(browser);
}
