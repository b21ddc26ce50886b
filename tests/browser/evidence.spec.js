import { Lab, needsData, publicFile } from "../api/engine.js";
import { expect, test } from "./page.js";

const rings = async (page) => (await page.locator(".ring.vector").getAttribute("d")).split("M").length - 1;

test("the posterior offers to fit, then prints the engine's evidence", async ({ lab, page }) => {
  await lab.tab("Evidence");
  await lab.press("Fit the weights");
  const engine = Lab.opening();
  engine.run(20);
  await expect(page.locator(".evidence .equation annotation")).toContainText(
    `=${engine.logEvidence().toPrecision(4)}`,
  );
  await expect(page.locator(".ghosts path")).toHaveCount(12);
  await lab.type("Prior α", 0);
  await expect(page.getByRole("tabpanel")).toContainText("a flat prior cannot be normalised");
});

test("rounds prune kernels, lie on the timeline and can be undone", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Mixture");
  await lab.tab("Evidence");
  await lab.press("Learn α", "One round");
  await expect(lab.status).toContainText("Round 1:");
  await lab.press("Run rounds");
  const [, count] = (await lab.status.textContent()).match(/has settled: (\d) relevance/);
  expect(await rings(page)).toBe(Number(count));
  await expect(lab.button("Back")).toBeEnabled();
  await lab.press("Undo", "Undo");
  expect(await rings(page)).toBe(0);
});

test("with Keep fitted, the vectors follow a dragged point", async ({ lab, page }) => {
  await lab.choose(/^Model:/, "Gaussian kernels");
  await lab.tab("Evidence");
  await lab.press("Learn α", "Learn α fast");
  await page.getByRole("switch", { name: "Keep fitted" }).check();
  await lab.settled();
  const before = await page.locator(".ring.vector").getAttribute("d");
  for (const mark of (await lab.marks(0)).slice(0, 3)) await lab.drag(mark, 220, 60);
  expect(await page.locator(".ring.vector").getAttribute("d")).not.toBe(before);
  await expect(page.getByRole("tabpanel")).not.toContainText("not at one");
});

test("a sweep is adopted by a click, and held-out points are hollow", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Moons");
  await lab.tab("Evidence");
  await lab.press("Choose a model", "Hold out some points", "Hold out 30% at random", "5");
  await expect(page.locator(".hollow path")).toHaveCount(2);
  await expect(lab.button(/^18 held out/)).toBeVisible();
  await expect(lab.button(/^Model: Polynomial, degree 5/)).toBeVisible();
});

test("all the banana points are learnt in the page", async ({ lab, page }) => {
  test.skip(Boolean(needsData.skip), "needs CURVATURE_LAB_DATA");
  await lab.choose(/^Model:/, "Gaussian kernels");
  await lab.openFile("banana.dat", publicFile("banana.dat"));
  await lab.press("Learn α fast");
  await expect(lab.status).toContainText("has settled");
  expect(await rings(page)).toBeLessThan(40);
});

test("XOR that ends at chance is told why, by a fit and by a sweep, and is cured", async ({ lab, page }) => {
  const points = [
    [0, 0, 0],
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 0],
  ];
  await lab.openScene({ version: 1, points, model: { kind: "network", hidden: 2 } });
  await lab.press("Run");
  await expect(lab.status).toContainText(/no better than chance.*Other starting weights/, {
    timeout: 60_000,
  });
  await lab.press("Fit from another start");
  const outputs = new Lab(await lab.scene()).predict(points.flatMap((point) => point.slice(0, 2)));
  expect([...outputs].map(Math.round)).toEqual([0, 1, 1, 0]);
  await lab.tab("Evidence");
  await lab.press("Choose a model");
  await expect(page.getByRole("note")).toContainText("no better than chance");
  await lab.press(/^Take/);
  const taken = new Lab(await lab.scene()).predict(points.flatMap((point) => point.slice(0, 2)));
  expect([...taken].map(Math.round)).toEqual([0, 1, 1, 0]);
});
