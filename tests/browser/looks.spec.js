// Every tab and every lesson screen, at each size, in each language and theme.

import axe from "axe-core";
import { pageUrl } from "../../scripts/browser.js";
import { kuritaExperiment, Lab, presets } from "../api/engine.js";
import { lessons } from "./lessons.js";
import { expect, linkTo, test } from "./page.js";
import { overlaps, untidyText } from "./untidy.js";

function stepped(shape) {
  const lab = Lab.opening();
  lab.apply({ type: "preset", preset: presets().find((preset) => preset.shape === shape), keepModel: false });
  lab.run(shape === "xor" ? 3 : 20);
  return lab.scene();
}

const [blobs, xor, mixture, spiral] = ["blobs", "xor", "mixture", "spiral"].map(stepped);
const sine = stepped("sine");
const deep = {
  version: 2,
  points: stepped("threeClasses").points,
  model: { kind: "network", hidden: [2, 6, 2, 2], activation: "tanh" },
};
const entry = { matrix: "hessian", row: 1, column: 1 };
const SIGHTS = [
  [blobs, {}],
  [xor, { entry, point: 2, diagram: true }],
  [spiral, { comparison: "fishers", point: 1 }],
  [xor, { comparison: "redrawn", draws: 50 }],
  [blobs, { tab: "derivation", lines: { basis: 14, network: 1 } }],
  [xor, { tab: "derivation", lines: { basis: 1, network: 13 } }],
  [xor, { tab: "landscape" }],
  [blobs, { tab: "race", stretch: 20 }],
  [xor, { tab: "race", trial: kuritaExperiment().plan }],
  [xor, { comparison: "fishers", peak: 2, logarithmic: true }],
  [blobs, { tab: "evidence" }],
  [mixture, { tab: "evidence", evidence: "alpha" }],
  [mixture, { tab: "evidence", evidence: "choose" }],
  [sine, { tab: "evidence", evidence: "alpha" }],
  [deep, { entry: { matrix: "hessian", row: 5, column: 31 }, diagram: true }],
  [{ ...deep, model: { kind: "gaussian", width: 1 } }, { diagram: true }],
  [{ ...deep, model: { kind: "slopes", inputs: 1 } }, {}],
];

async function* sights(lab) {
  for (const [scene, view] of SIGHTS) {
    await lab.open(linkTo(scene, view));
    await expect(lab.page).toHaveURL(pageUrl);
    await lab.settled();
    yield JSON.stringify(view);
  }
}

for (const locale of ["en", "ja"]) {
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
    [1920, 1080],
    [768, 1024],
    [390, 844],
    [3840, 2160],
  ]) {
    test.describe(`${locale} at ${width}×${height}`, () => {
      test.use({ locale, viewport: { width, height } });
      test.setTimeout(120_000);

      test("no text is clipped or overlaps", async ({ lab, page }) => {
        for await (const name of sights(lab)) expect.soft(await page.evaluate(untidyText), name).toEqual([]);
        if (width > 1280) return;
        for (const lesson of lessons) {
          await lab.openFile("lesson.json", JSON.stringify(lesson));
          for (const i of lesson.screens.keys()) {
            expect.soft(await page.evaluate(untidyText), `${lesson.title.en}, ${i + 1}`).toEqual([]);
            await page.locator(".lesson button").last().click();
            await lab.settled();
          }
        }
      });
    });
  }
}

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });
    test.setTimeout(120_000);

    test("axe-core finds nothing", async ({ lab, page }) => {
      await page.evaluate(axe.source);
      const audit = async (name) => {
        const { violations } = await page.evaluate(() => window.axe.run());
        expect
          .soft(
            violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`),
            name,
          )
          .toEqual([]);
      };
      for await (const name of sights(lab)) await audit(name);
      await lab.tab("Matrices");
      for (const path of [
        [/^Data:/],
        ["More"],
        ["Lessons"],
        ["Help and keys"],
        ["Share", /^Link/],
        [/^Data:/, /^Edit as/],
        [/^Data:/, /^Earlier/],
        ["Lessons", /^Make your own/, /^Add the page/],
        ["Lessons", /^1\./],
      ]) {
        await lab.press(...path);
        await audit(String(path));
        await page.keyboard.press("Escape");
      }
    });
  });
}

for (const width of [600, 700, 768, 820]) {
  test(`at a width of ${width}, the heatmaps fill it`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 1024 });
    const filled = async (selector) => {
      const boxes = await page
        .locator(selector)
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      return (
        (Math.max(...boxes.map(({ right }) => right)) - Math.min(...boxes.map(({ left }) => left))) / width
      );
    };
    await lab.reload();
    expect(await filled(".heatmap")).toBeGreaterThan(0.85);
    expect(await page.evaluate(untidyText)).toEqual([]);
    await lab.tab("Evidence");
    await lab.press("Fit the weights");
    expect(await filled(".heatmap, .tile")).toBeGreaterThan(0.85);
  });
}

test("on a tablet, the methods and the timeline pass behind the Step bar", async ({ lab, page }) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  await lab.open(linkTo(deep, { entry, diagram: true }));
  const inFront = await page.evaluate(() => {
    scrollTo(0, document.documentElement.scrollHeight - innerHeight - 60);
    const { top } = document.querySelector(".status-line").getBoundingClientRect();
    const found = [];
    for (let y = top + 2; y < innerHeight; y += 8) found.push(document.elementFromPoint(innerWidth / 2, y));
    return found.filter((it) => !it.closest(".status-line, .transport")).length;
  });
  expect(inFront).toBe(0);
});

for (const width of [390, 768, 1280]) {
  test(`at a width of ${width}, no button of the diagram covers a unit`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await lab.open(linkTo(deep, { entry: { ...entry, row: 21 }, diagram: true }));
    await expect(page.locator(".unit-buttons").first()).toBeVisible();
    expect(await page.evaluate(overlaps, [".unit-buttons", ".diagram .outline"])).toBe(0);
  });
}

test("presenting enlarges the type, hides spare controls and still fits", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.pick(/^Hessian/, 0.15, 0.15);
  await lab.press("Present");
  await expect(lab.button("Share")).toBeHidden();
  expect(
    await lab.status.evaluate((line) => Number.parseFloat(getComputedStyle(line).fontSize)),
  ).toBeGreaterThan(20);
  expect(await page.evaluate(untidyText)).toEqual([]);
  await lab.press("Stop presenting");
  await expect(lab.button("Share")).toBeVisible();
});

test("no frame has a chart that was drawn for a wider place than it has", async ({ lab, page }) => {
  await lab.open(linkTo(mixture, { evidence: "alpha" }));
  await page.evaluate(() => {
    window.excess = 0;
    (function look() {
      // The newest observer is the last thing to run before a frame is painted.
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        for (const { clientWidth, parentElement } of document.querySelectorAll(".chart > svg"))
          window.excess = Math.max(window.excess, clientWidth - parentElement.clientWidth);
      });
      observer.observe(document.body);
      requestAnimationFrame(look);
    })();
  });
  await lab.tab("Evidence");
  await expect(page.locator(".lone .heatmap")).toBeVisible();
  expect(await page.evaluate(() => window.excess)).toBeLessThanOrEqual(1);
});
