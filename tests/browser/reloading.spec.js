// What one tab keeps through a reload. These run in every browser.

import { expect, test } from "./page.js";

const table = (rows) =>
  Array.from({ length: rows }, (_, n) => `${Math.sin(n)},${Math.cos(3 * n + 1)},${n % 2}`).join("\n");

test("a reload keeps the timeline, Undo and Redo", async ({ lab }) => {
  const start = await lab.logPosterior();
  await lab.choose(/^Data:/, "Moons");
  await lab.press("Step", "Step", "Step");
  const third = await lab.logPosterior();
  await lab.press("Undo");
  await lab.reload();
  await lab.press("Redo");
  expect(await lab.logPosterior()).toBe(third);
  await lab.press("Back");
  await expect(lab.status).toHaveText("Back at step 2.");
  await lab.press(...Array(5).fill("Undo"));
  expect(await lab.logPosterior()).toBe(start);
  await expect(lab.button("Data: Two blobs")).toBeVisible();
});

test("an import outlives a preset and a reload, under its name", async ({ lab }) => {
  await lab.openFile("marks.csv", table(30));
  await lab.press("Step");
  await lab.choose(/^Data:/, "XOR");
  for (let n = 0; n < 2; n++) {
    await lab.reload();
    await lab.press("Step");
  }
  expect(await lab.earlierWork()).toEqual(["marks.csv · 30 points · Linear"]);
  await lab.press(/^Data:/, "Earlier work…", /30 points/, "Back");
  await expect(lab.status).toHaveText("Back at step 0.");
});

test("a scene file holds the view", async ({ lab, page }) => {
  await lab.tab("Landscape");
  await lab.press("Zoom in");
  const [file, marks] = [await lab.sceneFile(), await lab.marks(0)];
  await lab.tab("Matrices");
  await lab.choose(/^Data:/, "XOR");
  await lab.openScene(file);
  await expect(page.locator(".terrain")).toBeVisible();
  expect(await lab.marks(0)).toEqual(marks);
});

test("a formula too deep to typeset is shown as it was written", async ({ lab, page }) => {
  const text = `Before $${"{".repeat(1900)}$ after`;
  await lab.openFile(
    "deep.json",
    JSON.stringify({ lesson: 1, title: "Deep", markup: true, screens: [{ text }] }),
  );
  await lab.reload();
  await expect(page.locator(".caption-text")).toContainText(/Before \{+ after/);
  await lab.press("Leave the lesson", "Step");
  await expect(lab.status).toContainText("raised");
});
