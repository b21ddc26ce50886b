// What the page says and draws for a curve, where that differs from classes.

import { expect, test } from "./page.js";
import { overlaps } from "./untidy.js";

async function fit(lab, shape) {
  await lab.choose(/^Data:/, shape);
  await lab.press("Run");
  await expect(lab.status).toContainText("Converged", { timeout: 30_000 });
  await lab.settled();
}

const table = (height) =>
  ["year,ppm", ...Array.from({ length: 9 }, (_, n) => [1990 + n, height(n)])].join("\n");

test("rounds are counted without the steps, and give the β that was shown for them", async ({
  lab,
  page,
}) => {
  await fit(lab, "Sine curve");
  await lab.tab("Evidence");
  await lab.press("Learn α", "One round");
  await expect(lab.status).toContainText("Round 1:");
  await expect(lab.status).toContainText(await page.locator(".lone-value strong").textContent());
  const [, variance] = (await page.locator(".noise-update annotation").textContent()).match(
    /=([\d.]+)\\quad/,
  );
  await lab.press("One round");
  await expect(lab.status).toContainText("Round 2:");
  expect((await lab.scene()).beta * variance).toBeCloseTo(1, 2);
});

test("a constant is a level line, and not chance", async ({ lab, page }) => {
  const points = Array.from({ length: 9 }, (_, n) => [1990 + n, 5.5, 0]);
  await lab.openScene({ version: 2, points, likelihood: "gaussian", model: { kind: "linear" } });
  await lab.tab("Evidence");
  await lab.press("Learn α", "Learn α fast");
  await expect(page.getByRole("tabpanel")).toContainText("the level line at 5.5");
});

test("the band's key hides no point, and the height is t", async ({ lab, page }) => {
  await fit(lab, "Stair curve");
  await lab.press("Show the model");
  const { x, y, width, height } = await page.locator(".class-key .backing").boundingBox();
  const under = (await lab.marks(0)).filter(([a, b]) => a > x && a < x + width && b > y && b < y + height);
  expect(under).toEqual([]);
  await expect(page.locator(".plot .axes .name").last()).toHaveText("t");
});

test("a derivation writes rounding error as ≈0", async ({ lab, page }) => {
  await fit(lab, "Sine curve");
  await lab.tab("Evidence");
  await lab.press("Learn α", "One round");
  await lab.tab("Derivation");
  await lab.press("Show all");
  const cells = (await page.locator(".values td").allTextContents()).join(" ");
  expect(cells).toContain("≈0");
  expect(cells).not.toMatch(/10⁻¹[³-⁹]/);
});

test("a worked example states its activation and its scaling", async ({ lab, page }) => {
  await lab.openFile(
    "air.csv",
    table((n) => 354.5 + n * n),
  );
  await lab.press("Show the model", "Add a hidden layer");
  await lab.choose(/^Model:/, "tanh");
  await lab.press("Share", /^Worked example/);
  await expect(page.getByRole("dialog")).toContainText("f(s)=\\tanh s");
  await expect(page.getByRole("dialog")).toContainText(
    /For year, the centre is 1994 and.*For ppm, the centre is 377.1667/,
  );
});

test("classes do not inherit a curve's model, nor a curve theirs", async ({ lab }) => {
  await lab.choose(/^Data:/, "Sinc curve");
  await lab.choose(/^Data:/, "Iris flowers");
  await expect(lab.button("Model: Linear")).toBeVisible();
  await lab.choose(/^Model:/, "One weight");
  await expect(lab.status).toContainText("one weight a class: 3 weights");
  await lab.openFile(
    "air.csv",
    table((n) => 354.5 + n * n),
  );
  await expect(lab.button("Model: Linear")).toBeVisible();
});

test("one weight's curve keeps clear of its name, and an unguarded step follows it", async ({
  lab,
  page,
}) => {
  await lab.choose(/^Data:/, "Sine curve");
  await lab.choose(/^Model:/, "Linear", "One weight");
  await lab.tab("Landscape");
  await expect(page.getByRole("switch", { name: "Next curves" })).toBeVisible();
  expect(await page.evaluate(overlaps, [".profile .boundary", ".profile .name[text-anchor]"])).toBe(0);
  expect((await page.locator(".profile .former").first().boundingBox()).width).toBeGreaterThan(100);
});
