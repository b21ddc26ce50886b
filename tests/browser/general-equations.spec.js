import { Lab, presets } from "../api/engine.js";
import { expect, linkTo, test } from "./page.js";

const DEEP = { kind: "network", hidden: [3, 2], activation: "tanh" };

function unfitted(model, likelihood) {
  const lab = Lab.opening();
  lab.apply({ type: "preset", preset: presets().find((p) => p.shape === "threeClasses"), keepModel: false });
  lab.apply({ type: "setModel", model });
  lab.apply({ type: "setLikelihood", likelihood });
  lab.apply({ type: "redraw" });
  return lab;
}

const NUMBER = /-?[\d.]+(?:\{\\times\}10\^\{-?\d+\})?/g;
const numbersIn = (tex) =>
  tex.match(NUMBER).map((it) => Number(it.replace("{\\times}10^{", "e").replace("}", "")));
const near = (found, expected, share = 0.0051) =>
  expect(Math.abs(found - expected)).toBeLessThanOrEqual(share * Math.abs(expected));
const printed = (page, box) => page.locator(`${box} .equation annotation`).first().textContent();

test("a softmax's cell between two classes is minus the product of their probabilities", async ({
  lab,
  page,
}) => {
  const engine = unfitted({ kind: "linear" }, "softmax");
  await lab.open(linkTo(engine.scene(), { entry: { matrix: "fisher", row: 1, column: 4 } }));
  const tex = await printed(page, ".inspection");
  expect(tex.replaceAll(" ", "")).toContain(String.raw`-\sum_{p}z_{p1}z_{p2}\phi_{p1}\phi_{p1}`);
  for (const shown of numbersIn(tex).slice(-2)) near(shown, engine.matrix("fisher").values[9 + 4]);
  await expect(page.locator(".inspector .heading")).toHaveText(/Classes compete.*✓/);
  await expect(page.locator(".halos .negative")).toHaveAttribute("d", /^M/);
});

test("a hidden weight's term multiplies out as a row, a square and a column", async ({ lab, page }) => {
  const engine = unfitted(DEEP, "softmax");
  await lab.open(linkTo(engine.scene(), { point: 2, entry: { matrix: "fisher", row: 1, column: 1 } }));
  const numbers = numbersIn(await printed(page, ".own-term"));
  expect(numbers).toHaveLength(16);
  const terms = numbers
    .slice(3, 12)
    .map((omega, n) => numbers[Math.floor(n / 3)] * omega * numbers[12 + (n % 3)]);
  const total = (values) => values.reduce((sum, value) => sum + value);
  expect(Math.abs(total(terms) - numbers[15])).toBeLessThan(0.015 * total(terms.map(Math.abs)));
  await expect(page.locator(".inspector .verdict.passes")).toBeVisible();
});

test("with many classes the factors are one click away", async ({ lab, page }) => {
  const engine = unfitted(DEEP, "softmax");
  for (let more = 0; more < 2; more++) engine.apply({ type: "addClass" });
  await lab.open(linkTo(engine.scene(), { point: 2, entry: { matrix: "fisher", row: 1, column: 1 } }));
  await lab.press("Its factors");
  expect(numbersIn(await page.locator(".own-term .menu annotation").textContent())).toHaveLength(
    5 + 25 + 5 + 1,
  );
});

for (const likelihood of ["bernoulli", "softmax", "gaussian"]) {
  test(`a deep network opens the general derivation, checked: ${likelihood}`, async ({ lab, page }) => {
    await lab.openScene(unfitted(DEEP, likelihood).scene());
    await lab.tab("Derivation");
    await expect(lab.button("General")).toHaveAttribute("aria-pressed", "true");
    await lab.press("Show all");
    await expect(page.locator(".line").first()).toHaveAttribute("data-line", likelihood);
    await expect(page.locator(".line .verdict.passes")).toHaveCount(6);
    await expect(page.locator(".katex-error")).toHaveCount(0);
  });
}

test("a source's derivation selects its model and likelihood, as one action", async ({ lab, page }) => {
  await lab.openScene(unfitted(DEEP, "softmax").scene());
  const before = await lab.scene();
  await lab.tab("Derivation");
  await lab.press("Kurita 222–232", "Use Kurita’s network", "Next line");
  await expect(page.locator(".line .verdict.passes")).toHaveCount(1);
  const { model, likelihood } = await lab.scene();
  expect([[model.hidden].flat(), model.activation, likelihood]).toEqual([[3], "sigmoid", "bernoulli"]);
  await lab.press("Undo");
  expect(await lab.scene()).toEqual(before);

  await lab.openScene(unfitted({ kind: "polynomial", degree: 2 }, "softmax").scene());
  await lab.tab("Derivation");
  await lab.press("PRML 7.109–7.111", "Use sigmoid outputs");
  const kept = await lab.scene();
  expect([kept.model, kept.likelihood]).toEqual([{ kind: "polynomial", degree: 2 }, "bernoulli"]);
});

test("a view that names only the two sources opens as it did", async ({ lab, page }) => {
  const view = { tab: "derivation", derivation: "network", lines: { basis: 2, network: 5 } };
  await lab.open(linkTo(Lab.opening().scene(), view));
  await expect(lab.button("Kurita 222–232")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".line")).toHaveCount(5);
});

test("a difference across a kink has neither a tick nor a cross", async ({ lab, page }) => {
  const scene = unfitted({ kind: "network", hidden: [1], activation: "relu" }, "softmax").scene();
  const weights = [0, 0, 0, ...scene.weights.slice(3)];
  await lab.open(linkTo({ ...scene, weights }, { entry: { matrix: "hessian", row: 1, column: 4 } }));
  await expect(page.locator(".inspector .verdict")).toHaveText(/^No check.*kink$/);
});

test("a curve's worked example prints its own formulas and noise", async ({ lab, page }) => {
  await lab.openScene({ ...unfitted({ kind: "linear" }, "gaussian").scene(), beta: 4 });
  await lab.press("Share", /^Worked example/);
  await expect(page.locator("dialog")).toContainText("precision β = 4.");
  await expect(page.locator("dialog")).not.toContainText("7.110");
  const cells = page.locator(".sheet").nth(1).locator("tr").nth(1).locator("td");
  const [t, , u, delta, omega] = (await cells.allTextContents()).map((it) => Number(it.replace("−", "-")));
  near(delta, 4 * (t - u), 0.01);
  expect(omega).toBe(4);
});
