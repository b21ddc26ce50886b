// The softmax, deep networks, curves and the models without a bias, as the page offers them.

import { Lab } from "../api/engine.js";
import { another, expect, expectShown, linkTo, test } from "./page.js";

const TABS = ["Matrices", "Derivation", "Landscape", "Race", "Evidence"];

async function run(lab) {
  await lab.press("Run");
  await expect(lab.button("Run")).toBeVisible({ timeout: 30_000 });
  await lab.settled();
}

test("a third class brings a softmax, whose Fisher matrix is not zero between classes", async ({ lab }) => {
  await lab.choose("Classes", "Add a class");
  await expect(lab.status).toContainText("A softmax shares the probability among the 3 classes");
  const betweenClasses = async () => {
    await lab.pick("Fisher", 0.5 / 9, 3.5 / 9);
    return new Lab(await lab.scene()).matrix("fisher").values[3];
  };
  expectShown([await betweenClasses()], [-12 / 9]);
  await lab.choose(/^Model:/, "Bernoulli");
  await expect(lab.status).toContainText("its own sigmoid output");
  expect(await betweenClasses()).toBe(0);
  await lab.press("Undo");
  expect((await lab.scene()).likelihood).toBe("softmax");
});

test("a layer added in the diagram is a named block of the heatmaps, until it is undone", async ({
  lab,
  page,
}) => {
  const names = () => page.locator(".layer-names").first().locator("text").allTextContents();
  await lab.choose(/^Data:/, "XOR");
  expect(await names()).toEqual(["layer 1", "output"]);
  await lab.press("Show the model", "Add a hidden layer");
  await lab.choose(/^Model:/, "ReLU");
  await expect(lab.button("Model: Network, 2+2 ReLU")).toBeVisible();
  expect(await names()).toEqual(["a", "b", "c"]);
  await expect(page.locator(".diagram .outline")).toHaveCount(6);

  const before = await lab.logPosterior();
  await lab.press("Clone hidden unit 1 of layer 2");
  expect((await lab.scene()).model.hidden).toEqual([2, 3]);
  const outputs = (scene) => new Lab({ ...scene, alpha: 0 }).logPosterior();
  const cloned = outputs(await lab.scene());
  await lab.reload();
  await lab.press("Undo");
  expectShown([await lab.logPosterior(), outputs(await lab.scene())], [before, cloned]);
  await lab.press("Undo", "Undo");
  expect(await names()).toEqual(["layer 1", "output"]);
});

test("layers stop at four, and a fifth is refused by name", async ({ lab }) => {
  await lab.press("Show the model", ...Array(4).fill("Add a hidden layer"));
  await expect(lab.button("Add a hidden layer")).toBeDisabled();
  await lab.press(/^Model:/);
  await lab.type("Hidden layers", 1e9);
  await expect(lab.status).toContainText("at most 4 hidden layers");
});

test("a curve gets its band once it is fitted, and the band holds the points", async ({
  lab,
  page,
  context,
}) => {
  await lab.choose(/^Data:/, "Sinc curve");
  await expect(page.locator("path.band")).toHaveCount(0);
  await expect(lab.button("Classes")).toHaveCount(0);
  await run(lab);
  await expect(lab.status).toContainText("root mean square error is 0.0");
  const box = await lab.plot.boundingBox();
  const spots = (await lab.marks(0)).map(([x, y]) => ({ x: x - box.x, y: y - box.y }));
  const inside = await page
    .locator("path.band.points")
    .evaluate(
      (band, spots) => spots.filter(({ x, y }) => band.isPointInFill(new DOMPoint(x, y))).length,
      spots,
    );
  expect(inside).toBeGreaterThanOrEqual(90);
  expect(inside).toBeLessThan(100);

  await lab.press(/^Model:/);
  await lab.type("Precision β", 25);
  await expect(lab.status).toContainText("standard deviation of 0.2.");
  await lab.closeMenu();
  const other = await another(context, linkTo(await lab.scene()));
  expect(await other.logPosterior()).toBe(await lab.logPosterior());
});

test("a table of two columns opens as a curve, and a third column can be set aside", async ({
  lab,
  page,
}) => {
  const rows = Array.from({ length: 8 }, (_, n) => [1990 + n, 2.5 * n * n + 0.25]);
  await lab.openFile("prices.csv", ["year,price", ...rows].join("\n"));
  await expect(lab.status).toContainText("Read 8 points on a curve");
  await lab.openFile(
    "kinds.csv",
    ["year,price,kind", ...rows.map((row, n) => [...row, "ab"[n % 2]])].join("\n"),
  );
  expect((await lab.scene()).likelihood).toBe("bernoulli");
  await lab.press("How it was read…");
  await page.getByRole("radio", { name: "none: a curve" }).click();
  await lab.settled();
  await lab.press("Read the points");
  expect(await lab.scene()).toMatchObject({ likelihood: "gaussian", points: rows.map((row) => [...row, 0]) });
});

test("one weight's landscape is a curve, on which the weight can be dragged", async ({ lab, page }) => {
  await lab.choose(/^Model:/, "One weight");
  expect(await lab.numbers("Hessian")).toHaveLength(1);
  await lab.tab("Landscape");
  const { x, y, width, height } = await page.locator(".profile .handle").boundingBox();
  const before = await lab.logPosterior();
  await lab.drag([x + width / 2, y + height / 2], 60, 0);
  expect((await lab.scene()).weights[0]).toBeGreaterThan(0);
  expect(await lab.logPosterior()).toBeGreaterThan(before);
  await lab.press("Undo");
  expect((await lab.scene()).weights).toEqual([0]);
});

test("a line through a wavy curve says that it found nothing, and offers a model that fits", async ({
  lab,
}) => {
  await lab.choose(/^Data:/, "Sinc curve");
  await lab.choose(/^Model:/, "Linear");
  await run(lab);
  await expect(lab.status).toContainText("hardly better than the mean height");
  await expect(lab.status).toContainText("cannot draw the curve");
  const before = await lab.logPosterior();
  await lab.press(/^Fit: /);
  expect(await lab.logPosterior()).toBeGreaterThan(before + 100);
});

test("a view of format 1 keeps its cell, and a lesson of format 1 its sigmoids", async ({ lab, page }) => {
  const scene = {
    version: 1,
    points: [
      [0.5, 1, 0],
      [1, -1, 1],
    ],
    model: { kind: "linear" },
  };
  await lab.open(linkTo(scene, { comparison: "fishers", entry: { matrix: "empirical", row: 0, column: 1 } }));
  await expect(page.locator(".inspector")).toContainText("A product of two gradients");
  const screens = [{ text: "Three", scene, commands: [{ type: "addClass" }] }];
  await lab.openFile("lesson.json", JSON.stringify({ lesson: 1, title: "Old", screens }));
  expect(await lab.scene()).toMatchObject({ likelihood: "bernoulli", classes: ["0", "1", "2"] });
});

const MODELS = [
  { kind: "slopes", inputs: 1 },
  { kind: "gaussian", width: 1 },
  { kind: "network", hidden: [3, 2], activation: "relu" },
];

for (const likelihood of ["bernoulli", "softmax", "gaussian"]) {
  test(`every tab draws every model with the ${likelihood} likelihood`, async ({ lab, page }) => {
    const points = Array.from({ length: 9 }, (_, n) => [Math.sin(n), Math.cos(3 * n), n % 3]);
    for (const model of MODELS) {
      await lab.openScene({ version: 2, points, model, likelihood });
      await lab.press("Step");
      for (const tab of TABS) {
        await lab.tab(tab);
        if (tab === "Matrices") await lab.pick("Hessian", 0.1, 0.9);
        const panel = page.getByRole("tabpanel");
        await expect(panel.locator("svg, .katex").first()).toBeVisible();
        expect(await page.locator("#app").innerText()).not.toMatch(/NaN|undefined|could not be drawn|✗/);
        await expect(panel.locator(".notice")).toHaveCount(0);
      }
    }
  });
}
