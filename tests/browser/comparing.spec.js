import { Lab } from "../api/engine.js";
import { expect, test } from "./page.js";

const XOR = [
  [0, 0, 0],
  [0, 1, 1],
  [1, 0, 1],
  [1, 1, 0],
];
const zeros = { version: 1, points: XOR, model: { kind: "network", hidden: 2 }, weights: Array(9).fill(0) };
const opening = Lab.opening().scene();
const unguarded = { safeguard: false, method: "newton" };

const TROUBLES = {
  saddle: [{ ...zeros, points: opening.points }, /is a saddle/, "Leave the saddle"],
  flat: [{ ...zeros, alpha: 0 }, /is flat/, "Draw new weights"],
  separable: [{ ...opening, alpha: 0, weights: [0, 90, 90] }, /no maximum/, "Add a prior"],
  singular: [
    { ...opening, points: XOR.slice(0, 2), alpha: 0, optimiser: unguarded },
    /singular.*3 weights for only 2/,
    "Add a prior",
  ],
  overshoot: [
    { ...opening, weights: [6, 0, 0], optimiser: unguarded },
    /lowered.*past the top/,
    "Retake it with the safeguard",
  ],
};

for (const [name, [scene, sentence, remedy]] of Object.entries(TROUBLES)) {
  test(`${name} is named, and its remedy works`, async ({ lab }) => {
    await lab.openScene(scene);
    await lab.press("Step");
    await expect(lab.status).toContainText(sentence);
    await lab.press(remedy, "Step");
    await expect(lab.status).toContainText("raised");
  });
}

test("a run stops where the user asks, and the spiral takes one press", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Spiral");
  await lab.press("More");
  await lab.type("Most steps", 2);
  await lab.closeMenu();
  await lab.press("Run");
  await expect(lab.status).toContainText("Stopped after 2 steps");
  await lab.press("More");
  await page.getByRole("switch", { name: "Stop after" }).uncheck();
  await page.getByRole("switch", { name: /every point is classified/ }).check();
  await lab.closeMenu();
  await lab.press("Run");
  await expect(lab.status).toContainText(/Every point is classified, at step [1-5]?\d\./);
});

test("the landscape moves the weights, and an eigenvalue shows in the plot", async ({ lab, page }) => {
  await lab.tab("Landscape");
  const before = await lab.logPosterior();
  const { x, y, width } = await page.locator(".handle").boundingBox();
  await lab.drag([x + width / 2, y + width / 2], 60, -10);
  expect(await lab.logPosterior()).toBeGreaterThan(before);
  await page.getByRole("switch", { name: "Next boundaries" }).check();
  await expect(page.locator(".ghosts path")).toHaveCount(3);
  const [, promised] = (await page.locator(".readout").textContent()).match(
    /Natural gradient would gain ([\d.]+)/,
  );
  await page.getByRole("switch", { name: "Next boundaries" }).uncheck();
  await lab.press("Step");
  await expect(page.locator(".readout")).toContainText(`gained ${promised};`);
  await page.getByLabel("Eigenvalues of −H").press("ArrowRight");
  await expect(page.locator(".readout")).toContainText("Eigenvalue 1 is");
  await expect(page.locator(".ghosts path")).toHaveCount(2);
});

test("Kurita's experiment takes one click", async ({ lab, page }) => {
  await lab.tab("Race");
  await lab.press("Kurita’s experiment");
  const result = async (name) =>
    (await page.getByRole("row", { name }).locator("td").allTextContents())
      .slice(3)
      .map((text) => Number.parseFloat(text.replace(",", "")));
  const [, slow] = await result(/^Gradient/);
  for (const name of [/^Natural/, /^Unit-wise/]) {
    const [solved, median] = await result(name);
    expect([solved >= 80, median <= 45, slow > 20 * median]).toEqual([true, true, true]);
  }
});

test("a long race shows progress, and is cancelled with the scene intact", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Spiral");
  const before = await lab.logPosterior();
  await lab.tab("Race");
  await lab.press("Many starts");
  await lab.type("Starts", 5000);
  await lab.button("Start the race").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
  await lab.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await lab.logPosterior()).toBe(before);
});
