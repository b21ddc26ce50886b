import { Lab, presets } from "../api/engine.js";
import { expect, parse, test } from "./page.js";

function unfitted(model) {
  const lab = Lab.opening();
  lab.apply({ type: "preset", preset: presets().find((p) => p.shape === "threeClasses"), keepModel: false });
  lab.apply({ type: "setModel", model });
  lab.apply({ type: "setLikelihood", likelihood: "bernoulli" });
  lab.apply({ type: "redraw" });
  return lab;
}

const toNumber = (tex) => Number(tex.replace("{\\times}10^{", "e").replace(/[}()]/g, ""));
const NUMBER = String.raw`-?[\d.]+(?:\{\\times\}10\^\{-?\d+\})?`;
const near = (found, expected) =>
  expect(Math.abs(found - expected)).toBeLessThanOrEqual(0.0051 * Math.abs(expected));

const clipped = (page) =>
  page
    .locator(".equation")
    .evaluateAll((boxes) =>
      boxes
        .filter(
          (box) =>
            box.scrollWidth > box.clientWidth + 1 ||
            Number.parseFloat(getComputedStyle(box.querySelector(".katex")).fontSize) < 19,
        )
        .map((box) => box.querySelector("annotation").textContent),
    );

const BLOCKS = [
  [
    { kind: "linear" },
    [
      [1, 1, "7.111"],
      [1, 2, "7.111"],
      [0, 4, "7.111"],
    ],
  ],
  [{ kind: "polynomial", degree: 2 }, [[9, 11, "7.111"]]],
  [{ kind: "gaussian", width: 1 }, [[50, 52, "7.111"]]],
  [
    { kind: "network", hidden: 2 },
    [
      [1, 1, "224", "229"],
      [1, 5, "224", "229"],
      [2, 7, "225", "230"],
      [11, 4, "226", "231"],
      [7, 8, "227", "232"],
      [7, 10, "227", "232"],
    ],
  ],
];

for (const [model, cells] of BLOCKS) {
  test(`the equation of each block prints the engine's numbers: ${model.kind}`, async ({ lab, page }) => {
    const engine = unfitted(model);
    await lab.openScene(engine.scene());
    const { size, values: hessian, labels } = engine.matrix("hessian");
    const [fisher, residual] = ["fisher", "residual"].map((kind) => engine.matrix(kind).values);
    const printed = (n = 0) => page.locator(".inspector annotation").nth(n).textContent();
    const result = async () => toNumber((await printed()).split("=").at(-1));
    for (const [row, column, number, fisherNumber = number] of cells) {
      const [at, cell] = [[(row + 0.5) / size, (column + 0.5) / size], row * size + column];
      await lab.pick(/^Hessian/, ...at);
      const tex = await printed();
      expect(tex).toContain(`\\partial ${labels[row]}\\,\\partial ${labels[column]}`);
      const part = (name) => toNumber(tex.match(new RegExp(`${name}\\\\,=\\\\,(${NUMBER})`))?.[1] ?? "0");
      near(await result(), -hessian[cell]);
      near(part("F"), fisher[cell]);
      near(part("R"), residual[cell]);
      await expect(page.locator(".inspector .heading")).toHaveText(new RegExp(`Minus equation ${number}.*✓`));
      expect(await clipped(page)).toEqual([]);
      await lab.pick(/^Fisher/, ...at);
      near(await result(), fisher[cell] + (row === column ? engine.scene().alpha : 0));
      await expect(page.locator(".inspector .heading")).toHaveText(new RegExp(`Equation ${fisherNumber}.*✓`));
    }
    await lab.pick("Gradient", 1.5 / size, 0.5);
    near(await result(), engine.gradient()[1]);
  });
}

test("a point shows its own term, and with a cell the one product", async ({ lab, page }) => {
  const engine = Lab.opening();
  const [x1, x2] = engine.scene().points[0];
  const [y] = engine.predict([x1, x2]);
  await lab.click(...(await lab.marks(0))[0]);
  near((await lab.numbers(/Hessian/))[5], y * (1 - y) * x1 * x2);
  const row = await page.locator(".point-row dd").allTextContents();
  for (const [i, expected] of [y, -y, y * (1 - y)].entries()) near(parse(row[i + 1]), expected);
  await lab.pick(/Hessian/, 0.5, 0.9);
  const tex = await page.locator(".own-term annotation").textContent();
  const numbers = tex.match(new RegExp(NUMBER, "g")).map(toNumber);
  for (const [i, expected] of [y * (1 - y), x1, x2, y * (1 - y) * x1 * x2].entries())
    near(numbers[i], expected);
  await expect(page.locator(".bars rect")).toHaveCount(13);
  await expect(page.locator(".halos .positive")).toHaveAttribute("d", /^M/);
});

for (const [model, count] of [
  [{ kind: "linear" }, 18],
  [{ kind: "network", hidden: 2 }, 20],
]) {
  test(`the derivation for ${model.kind} is revealed, checked and live`, async ({ lab, page }) => {
    await lab.openScene(unfitted(model).scene());
    await lab.tab("Derivation");
    for (let line = 1; line <= count; line++) {
      await expect(page.locator(".line .verdict.passes")).toHaveCount(line - 1);
      await expect(page.locator(".line").last().locator(".equation").first()).toBeInViewport();
      if (line < count) await lab.button("Next line").click();
    }
    await expect(lab.button("Next line")).toBeDisabled();
    expect(await clipped(page)).toEqual([]);
    const values = () => page.locator(".values").last().textContent();
    const before = await values();
    await lab.drag((await lab.marks(0))[0], 60, 90);
    expect(await values()).not.toBe(before);
    await expect(page.locator(".line .verdict.passes")).toHaveCount(count - 1);
  });
}

test("226 fails as printed, and symbols light up their place", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.tab("Derivation");
  await lab.press("Show all");
  await page.getByRole("switch", { name: /^Drop the/ }).check();
  await expect(page.locator(".line:has(.verdict.fails)")).toHaveAttribute("data-line", "e226");
  await page.locator("[data-symbol=omega]").last().click();
  await expect(page.locator(".glossary")).toContainText("An output’s slope");
  await expect(page.locator(".halos .positive")).toHaveAttribute("d", /^M/);
  await page.locator("[data-symbol=b]").last().click();
  await expect(page.locator(".edge.lit")).toHaveAttribute("d", /^(M[^M]+){3}$/);
});

test("redrawn labels settle on the Fisher matrix, and the user's come back", async ({ lab, page }) => {
  await lab.choose(/^Model:/, "Network");
  const marks = await lab.marks(0);
  await lab.choose("Compare", /^Redraw/);
  expect(await lab.marks(0)).not.toEqual(marks);
  const error = async () => Number((await page.locator(".story").textContent()).match(/within ([\d.]+)%/)[1]);
  const first = await error();
  await lab.press("Draw 1,000");
  await expect(page.locator(".story")).toContainText("1,001 times");
  expect(await error()).toBeLessThan(first / 5);
  await lab.press("My labels");
  expect(await lab.marks(0)).toEqual(marks);
  await lab.choose("Compare", /empirical/);
  await expect(lab.heatmap(/^Empirical Fisher/)).toBeVisible();
});

test("weights are typed and dragged, and units cloned and silenced", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.press("Show the model");
  await lab.pick("Weights", 7.5 / 9, 0.5);
  await lab.type("Weight", 1.5);
  expect((await lab.numbers("Weights"))[7]).toBe(1.5);
  const { x, y, width } = await page.locator(".diagram").boundingBox();
  await lab.drag([x + width / 2, y + 60], 0, -30);
  expect((await lab.numbers("Weights"))[7]).toBeGreaterThan(1.6);
  await lab.press("Silence hidden unit 2");
  expect((await lab.numbers("Weights"))[8]).toBe(0);
  const score = await lab.logPosterior();
  await lab.press("Clone hidden unit 1");
  expect(await lab.numbers("Weights")).toHaveLength(13);
  expect(await lab.logPosterior()).toBeCloseTo(score, 0);
});
