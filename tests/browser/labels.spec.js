// Every number is the one that its label names, and every sentence is of something that happened.

import { Lab, presets } from "../api/engine.js";
import { expect, expectShown, linkTo, parse, test } from "./page.js";

const opening = Lab.opening().scene();

function preset(shape, change) {
  const lab = Lab.opening();
  lab.apply({
    type: "preset",
    preset: { ...presets().find((one) => one.shape === shape), ...change },
    keepModel: false,
  });
  return lab.scene();
}

/** Holds back the worker's answers to one kind of question, as a large scene would. */
function withhold(page, type) {
  return page.evaluate((type) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      postMessage.call(this, request.query?.type === type ? { type: "unwatch", id: request.id } : request);
    };
  }, type);
}

test("each line of a derivation names its numbers", async ({ lab, page }) => {
  await lab.tab("Derivation");
  await expect(page.locator(".live")).toContainText(
    String((await lab.logPosterior()).toFixed(1)).replace("-", "−"),
  );
  await expect(page.locator(".verdict")).toHaveCount(0);
  await lab.press("Show all");
  await expect(page.locator(".quantity")).toHaveCount(18);
  const engine = Lab.opening();
  engine.step();
  for (const id of ["newton", "squares"]) {
    const quantity = page.locator(`[data-line=${id}] .quantity`);
    await expect(quantity.locator("> .tex annotation")).toContainText("new");
    expectShown((await quantity.locator("td").allTextContents()).map(parse), engine.weights());
  }
});

test("a point's own gradient is headed as that, and Compare has its own equation", async ({ lab, page }) => {
  await lab.click(...(await lab.marks(0))[0]);
  await expect(page.locator(".vector h2").first()).toHaveText("Its ∇l");
  await lab.keys("Escape");
  await expect(page.locator(".vector h2").first()).toHaveText("∇ln p");
  await lab.press("Compare", /^True, unit-wise/);
  await expect(page.locator(".inspector annotation")).toContainText("emp");
  await expect(page.locator(".inspector annotation")).not.toContainText("H");
});

test("the heatmaps keep their titles until the new numbers come", async ({ lab, page }) => {
  await withhold(page, "heatmaps");
  await lab.click(...(await lab.marks(0))[0]);
  await expect(page.locator(".heatmap h2").first()).toHaveText("Hessian −H");
  await expect(page.locator(".matrices")).toHaveCSS("opacity", "0.35");
});

test("on a phone the minus before R is there", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.choose(/^Data:/, "XOR");
  await expect(page.locator(".operator")).toHaveText(["=", "−"]);
});

test("an old count stays over its own total, dimmed", async ({ lab, page }) => {
  await lab.tab("Race");
  await lab.press("Many starts", "Start the race");
  const solved = page
    .getByRole("row", { name: /^Newton/ })
    .locator("td")
    .nth(3);
  const before = await solved.textContent();
  await withhold(page, "trials");
  await lab.press("Many starts");
  await lab.type("Starts", 1000);
  await lab.press("Start the race");
  await expect(solved).toHaveText(before);
  await expect(solved).toHaveCSS("opacity", "0.35");
});

test("an old sweep keeps its own axis, and cannot be adopted", async ({ lab, page }) => {
  await lab.open(linkTo(preset("mixture", { size: 20 }), { tab: "evidence", evidence: "choose" }));
  await expect(page.locator(".adopt button").first()).toBeEnabled();
  await withhold(page, "sweep");
  await page.getByLabel("What to vary").selectOption("Vary α");
  await expect(page.locator(".adopt button:enabled")).toHaveCount(0);
  await expect(page.locator(".chart").first()).toContainText("width");
  const before = await lab.scene();
  await page.locator(".chart").first().click();
  expect(await lab.scene()).toEqual(before);
});

test("an adopted network has the errors that it was scored with, Keep fitted or not", async ({
  lab,
  page,
}) => {
  const engine = new Lab(preset("moons", { noise: 0.5, size: 100 }));
  engine.apply({ type: "holdOut", share: 0.3 });
  const scored = engine.ask({ type: "sweep", setting: "hidden" }).advance(Infinity).value[4];
  await lab.open(
    linkTo(engine.scene(), { tab: "evidence", evidence: "choose", varying: "hidden", keepFitted: true }),
  );
  await lab.press(String(scored.value));
  await expect(
    page.getByRole("button", { name: `30 held out, ${Math.round(30 * scored.heldOutError)} wrong` }),
  ).toBeVisible();
  expect((await lab.scene()).weights).toEqual([...scored.weights]);
});

test("holding points out starts the weights again, and offers to fit them", async ({ lab }) => {
  await lab.press("Run");
  await lab.tab("Evidence");
  await lab.press("Choose a model", "Hold out some points", "Hold out 30% at random");
  await expect(lab.status).toContainText("The weights start again");
  expect((await lab.scene()).weights).toEqual([0, 0, 0]);
  await lab.press("Fit the weights");
  await expect(lab.status).toHaveText("Fitted the weights.");
});

test("many starts follow the stretch, and say so", async ({ lab, page }) => {
  const entrants = [{ method: "gradient", rate: 1, damping: 0, safeguard: true }];
  const trial = { entrants, starts: 10, steps: 200, goal: "converged", uniform: false };
  await lab.open(linkTo({ ...preset("blobs", { size: 40, noise: 1.2 }), alpha: 0 }, { tab: "race", trial }));
  await expect(page.locator(".results")).toContainText("10 / 10");
  await lab.type("Stretch x2 by", 100);
  await expect(page.locator(".results")).toContainText("stretched by 100");
  await expect(page.locator(".results")).not.toContainText("10 / 10");
});

test("a method that falls is drawn where it is, and said to have fallen", async ({ lab, page }) => {
  const optimiser = { method: "gradient", rate: 25, safeguard: false };
  await lab.open(linkTo({ ...opening, optimiser }, { tab: "race", racers: ["gradient"], raceSteps: 9 }));
  await expect(page.locator(".results")).toContainText("below its start after 9");
  const path = await page.locator(".chart .series").first().getAttribute("d");
  const heights = [...path.matchAll(/ ([\d.]+)h0/g)].map(([, y]) => Number(y));
  const engine = new Lab({ ...opening, optimiser });
  const values = [engine.logPosterior(), ...Array.from({ length: 9 }, () => engine.step().after)];
  const order = (list) => [...list.keys()].sort((a, b) => list[a] - list[b]);
  expect(order(heights)).toEqual(order(values).reverse());
});

test("Step goes where the landscape's arrow points", async ({ lab, page }) => {
  await lab.open(linkTo({ ...opening, weights: [6, 0, 0] }, { tab: "landscape", span: { weights: [0, 1] } }));
  await expect(page.locator(".landscape .key")).toContainText("Without the safeguard");
  await expect(page.locator(".arrow.by-natural-gradient .head:not(.open)")).toHaveCount(1);
});

test("a worked example can be done from what it prints", async ({ lab, page }) => {
  const scene = preset("threeClasses", { size: 60 });
  await lab.openScene({ ...scene, points: scene.points.map(([a, b, c]) => [2000 + 10 * a, b, c]) });
  await lab.press("Share", /^Worked example/);
  const tables = page.locator("dialog table");
  await expect(tables.nth(1).locator("tr")).toHaveCount(61);
  await expect(tables.nth(1).locator("tr").nth(3).locator("td").first()).toHaveText("0, 0, 1");
  await expect(tables.first().locator("tr")).toHaveCount(4);
  await expect(page.getByRole("dialog")).toContainText("a damping λ for each weight");
});

test("nothing is said to have happened when it did not", async ({ lab, page }) => {
  await lab.keys("Control+z");
  await expect(lab.status).toHaveText("There is nothing to undo.");
  await lab.keys("Control+y");
  await expect(lab.status).toHaveText("There is nothing to redo.");
  await lab.keys("PageUp");
  await expect(lab.status).toHaveText("There is no step to go back over.");
  await lab.press("Erase");
  await lab.addPoint();
  await expect(lab.status).toHaveText("There is no point here to erase.");
  const { x, y } = await page.getByLabel("Data plot").boundingBox();
  const [from] = await lab.marks(0);
  await lab.drag(from, x + 60 - from[0], y + 60 - from[1]);
  await expect(lab.status).toContainText("Erased, which leaves");
});

for (const [locale, more, rate, sentence] of [
  ["en", "More", "Rate η", "The rate η should be at least 1×10⁻⁵⁰, but is −1."],
  ["ja", "その他", "学習率 η", "学習率 η は 1×10⁻⁵⁰ 以上でなければなりませんが、−1 になっています。"],
]) {
  test.describe(locale, () => {
    test.use({ locale });

    test("refusals use the page's own words", async ({ lab, page }) => {
      await lab.press(more);
      await lab.type(rate, -1);
      await expect(lab.status).toContainText(sentence);
      await lab.closeMenu();
      const alpha = ["pruned", "pruned", "pruned"];
      await lab.open(
        linkTo({ ...opening, alpha, weights: [0, 0, 0], start: undefined }, { tab: "landscape" }),
      );
      await expect(page.getByRole("tabpanel")).toContainText(/needs a weight|重みが必要/);
      await page.getByRole("tabpanel").getByRole("button").click();
      await expect(page.locator(".terrain")).toBeVisible();
    });
  });
}

test("a preset that ends a run is what the status line reports", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Spiral");
  await lab.button("Run").click();
  await lab.button(/^Data:/).click();
  await page.getByRole("button", { name: "XOR" }).click();
  await lab.settled();
  await expect(lab.status).toContainText("XOR");
});
