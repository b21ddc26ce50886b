// Momentum, Adam, the diagonal, K-FAC and Hessian-free, with their rates and batches.

import { Lab, presets } from "../api/engine.js";
import { expect, expectShown, test } from "./page.js";

function sceneOf(shape, ...commands) {
  const engine = Lab.opening();
  const preset = presets().find((one) => one.shape === shape);
  for (const command of [{ type: "preset", preset, keepModel: false }, ...commands]) engine.apply(command);
  return engine.scene();
}

for (const name of ["Momentum", "Adam", "Diagonal", "K-FAC", "Hessian-free"]) {
  test(`${name} steps as the engine does, in batches and across a reload`, async ({ lab, page }) => {
    await lab.openScene(sceneOf("threeClasses"));
    await lab.press("More", new RegExp(`^${name}`));
    await page.getByRole("switch", { name: "Mini-batches of" }).click();
    await expect(lab.status).toContainText("Each step now sees 8 of the points");
    await lab.closeMenu();
    const engine = new Lab(await lab.scene());
    await lab.press("Step", "Step");
    await lab.reload();
    await lab.press("Step");
    engine.run(3);
    expect(await lab.scene()).toEqual(engine.scene());
    for (const tab of ["Landscape", "Race", "Evidence"]) {
      await lab.tab(tab);
      expect(await page.locator("#app").innerText()).not.toMatch(/NaN|undefined|could not be drawn/);
    }
  });
}

test("a run that diverges says so, and its button tunes the rate", async ({ lab }) => {
  await lab.openScene(sceneOf("sine", { type: "setOptimiser", method: "momentum", rate: 0.1 }));
  const before = await lab.logPosterior();
  await lab.press("Run");
  await expect(lab.status).toContainText("diverged");
  await lab.press(/^Tune .* and rewind/);
  await expect(lab.status).toContainText("does best");
  const engine = new Lab(await lab.scene());
  engine.run(200);
  expect(engine.logPosterior()).toBeGreaterThan(before);
  await lab.press("Undo");
  expect((await lab.scene()).optimiser.rate).toBe(0.1);
});

test("a crawl is explained, and Newton then takes far fewer steps", async ({ lab }) => {
  await lab.openScene(sceneOf("moons", { type: "setModel", model: { kind: "network", hidden: 16 } }));
  const stepsToTheTop = async () => {
    await lab.press("Run");
    await expect(lab.status).toContainText("Converged", { timeout: 60_000 });
    return Number((await lab.status.innerText()).match(/step (\d+)/)[1]);
  };
  const slow = await stepsToTheTop();
  await expect(lab.status).toContainText("crawled here, because it leaves out");
  await lab.press("Rewind and use Newton");
  expect(await stepsToTheTop()).toBeLessThan(slow / 4);
});

test("batches bring their own rates, are named, and a worked example says why it has none", async ({
  lab,
  page,
}) => {
  await lab.openScene(sceneOf("blobs", { type: "setOptimiser", rate: 2 }));
  await lab.press("More");
  await page.getByRole("switch", { name: "Mini-batches of" }).click();
  await expect(lab.button("Batches of 8")).toBeVisible();
  await lab.closeMenu();
  expect((await lab.scene()).optimiser.rate).toBeLessThan(0.01);
  await lab.press("Share", /^Worked example/);
  await expect(page.getByRole("dialog")).toContainText("a method that solves with a matrix");
  await lab.press("Use Newton on all the points");
  await expect(lab.button(/^Print/)).toBeEnabled();
});

test("a race gives each method its own rate, and tunes them as one action", async ({ lab, page }) => {
  await lab.tab("Race");
  await lab.press("More methods");
  await page.getByRole("checkbox", { name: "Adam" }).first().check();
  await lab.closeMenu();
  const rate = page.getByRole("row", { name: /^Adam/ }).locator("td").first();
  await expect(rate).toHaveText("0.05");
  const { tuned } = new Lab(await lab.scene()).apply({ type: "tuneRate", method: "adam", steps: 50 });
  expect(tuned).not.toBe(0.05);
  await lab.press("Tune each");
  await expect(rate).toHaveText(String(tuned));
  await expect(lab.status).toContainText("Each method now has");
  await lab.press("Undo");
  await expect(rate).toHaveText("0.05");
});

test("a network too large for a matrix still steps, and has top eigenvalues", async ({ lab, page }) => {
  const model = { kind: "network", hidden: [48, 48], activation: "tanh" };
  await lab.openScene(sceneOf("blobs", { type: "setModel", model }));
  await lab.press("Step without a matrix", "Step", /^Find the top/);
  await expect(page.getByRole("tabpanel")).toContainText("Hessian-free never builds it");
  const shown = await page.getByText(/^Top eigenvalues/).innerText();
  expectShown(shown.split(": ")[1].split(", ").map(Number), new Lab(await lab.scene()).topEigenvalues(3));
});
