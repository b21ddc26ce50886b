import { Lab, presets } from "../api/engine.js";
import { expect, expectShown, test } from "./page.js";

/** The heatmaps and the score are those of `model`, a lab that was given the same commands. */
async function expectSame(lab, model) {
  const { alpha } = model.scene();
  const { size, values } = model.matrix("fisher");
  expectShown(
    await lab.numbers(/^Hessian/),
    model.matrix("hessian").values.map((x) => -x),
  );
  expectShown(
    await lab.numbers(/^Fisher/),
    values.map((x, i) => x + (i % (size + 1) ? 0 : alpha)),
  );
  expectShown(await lab.numbers(/^Residual/), model.matrix("residual").values);
  expectShown(await lab.numbers("Gradient"), model.gradient());
  expectShown(await lab.numbers("Weights"), model.weights());
  expect(await lab.logPosterior()).toBeCloseTo(model.logPosterior(), 2);
}

for (const [name, method] of [
  ["Newton", "newton"],
  ["Natural gradient", "natural-gradient"],
]) {
  test(`${name} on a basis model and on a network`, async ({ lab }) => {
    const model = Lab.opening();
    model.apply({ type: "setOptimiser", method });
    await lab.press(name);
    for (const number of [1, 2]) {
      await expectSame(lab, model);
      await lab.press("Step");
      const { before, after } = model.step();
      await expect(lab.status).toContainText(
        `Step ${number} raised ln p by ${(after - before).toPrecision(3)}.`,
      );
    }
    await lab.press(/^Model:/, "Network");
    await lab.type("Hidden units", 1);
    await lab.closeMenu();
    await lab.press("Step", "Step");
    model.apply({ type: "setModel", model: { kind: "network", hidden: 1 } });
    model.run(2);
    await expectSame(lab, model);
  });
}

test("Back, the timeline, Rewind, Undo and Redo return to the same numbers", async ({ lab, page }) => {
  const scores = [await lab.logPosterior()];
  for (let n = 0; n < 3; n++) scores.push(await lab.press("Step").then(() => lab.logPosterior()));
  await lab.press("Back");
  expect(await lab.logPosterior()).toBe(scores[2]);
  await page.getByRole("slider", { name: "Timeline" }).fill("1");
  await lab.settled();
  expect(await lab.logPosterior()).toBe(scores[1]);
  for (const [button, frame] of [
    [/^Rewind/, 0],
    ["Undo", 1],
    ["Undo", 2],
    ["Redo", 1],
  ]) {
    await lab.press(button);
    expect(await lab.logPosterior()).toBe(scores[frame]);
  }
});

test("Run can be paused, and ends at the maximum", async ({ lab }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.button("Run").click();
  await expect(lab.status).toContainText("raised");
  await lab.press("Pause");
  await expect(lab.status).toContainText("Paused at step");
  await lab.press("Run");
  const model = Lab.opening();
  model.apply({ type: "preset", preset: presets()[1], keepModel: false });
  await expect(lab.status).toContainText(`Converged at step ${model.run(1000).steps}:`);
  expect(await lab.logPosterior()).toBeCloseTo(model.logPosterior(), 2);
});

test("a file is read, and a bad one leaves the scene alone", async ({ lab }) => {
  await lab.openFile("pets.csv", "size,age,pet\n1,10,cat\n3,30,dog\n1,30,dog\n3,10,cat\n");
  await expect(lab.status).toContainText("Read 4 points in 2 classes from pets.csv");
  // Four points at (±1, ±1) with y = ½, and α = 0.1.
  expect(await lab.numbers(/^Hessian/)).toEqual([1.1, 0, 0, 0, 1.1, 0, 0, 0, 1.1]);
  await lab.openFile("bad.csv", "1,2,0\n3,oops,1\n4,5,0\n");
  await expect(lab.page.getByRole("dialog")).toContainText("Line 2, column 2");
  await lab.press("Close");
  await lab.openScene({ version: 1, points: [], model: { kind: "network", hidden: 99 } });
  await expect(lab.status).toContainText("at most 64 hidden units");
  expect(await lab.numbers("Gradient")).toEqual([0, 0, 2]);
});

test("large matrices magnify down to their numbers, and larger ones say why not", async ({ lab, page }) => {
  const points = Array.from({ length: 2047 }, (_, n) => [Math.sin(n), Math.cos(3 * n), n % 2]);
  await lab.openScene({ version: 1, points, model: { kind: "gaussian", width: 1 } });
  await expect(page.getByText("2,048 weights")).toBeVisible();
  await lab.press(...Array(9).fill("Magnify the matrices"));
  expect(await lab.numbers(/^Hessian/)).toHaveLength(16);
  const { x, y } = await lab.plot.boundingBox();
  await lab.click(x + 60, y + 12);
  await expect(page.getByRole("tabpanel")).toContainText("at most 2,048 weights");
});
