import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { pageUrl } from "../../scripts/browser.js";
import { Lab } from "../api/engine.js";
import { another, expect, test } from "./page.js";

const HOSTILE = ["</script><img src=x onerror=alert(1)>", "$\\href{x}{y}$ **{{count}}**"];

async function link(lab) {
  await lab.press("Share", /^Link/);
  const text = await lab.page.getByLabel("Text to copy").inputValue();
  await lab.press("Close");
  return text;
}

/** A seeded scene with awkward numbers. */
function randomScene(seed) {
  const awkward = (n) => Math.sin(seed * 12.9898 + n * 78.233) * 10 ** (((seed * n) % 13) - 9);
  const points = Array.from({ length: 3 + 5 * seed }, (_, n) => [
    awkward(n),
    awkward(n + 0.5),
    n % (2 + (seed % 3)),
  ]);
  const models = [
    { kind: "linear" },
    { kind: "polynomial", degree: 3 },
    { kind: "gaussian", width: 1 / 3 },
    { kind: "network", hidden: 3 },
  ];
  const lab = new Lab({ version: 1, points, heldOut: points.slice(0, 2), seed, model: models[seed % 4] });
  lab.run(seed);
  if (seed % 4 === 2) lab.learnRelevance();
  return lab.scene();
}

test("scenes come back bit for bit from a link pasted into an open tab", async ({ lab, context }) => {
  const other = await another(context);
  for (let seed = 1; seed <= 6; seed++) {
    await lab.openScene(randomScene(seed));
    await other.open(await link(lab));
    await expect(other.page).toHaveURL(pageUrl);
    expect(await other.scene()).toEqual(randomScene(seed));
  }
});

test("a link restores the view, and leaves earlier work within reach", async ({ lab, page, context }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.press("Zoom in", "Show the model");
  await lab.pick(/^Fisher/, 0.2, 0.8);
  const [url, marks, equation] = [
    await link(lab),
    await lab.marks(0),
    await page.locator(".inspector annotation").textContent(),
  ];
  await lab.choose(/^Data:/, "Moons");
  const other = await another(context, url);
  expect([await other.marks(0), await other.page.locator(".inspector annotation").textContent()]).toEqual([
    marks,
    equation,
  ]);
  await other.press(/^Data:/, "Earlier work…", /60 points/);
  expect(await other.scene()).toEqual(await lab.scene());
});

test("a damaged link is named, and a large scene is offered as a file", async ({ lab, page }) => {
  const [url, before] = [await link(lab), await lab.scene()];
  await lab.open(url.slice(0, url.indexOf("&view") - 9));
  await expect(lab.status).toContainText("link is damaged");
  expect(await lab.scene()).toEqual(before);
  await lab.openScene({
    ...before,
    points: Array.from({ length: 3000 }, (_, n) => [Math.sin(n), Math.cos(n), n % 2]),
  });
  await lab.press("Share", /^Link/);
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
});

test("each tab gets its own work back on reload", async ({ lab, context }) => {
  await lab.choose(/^Data:/, "Circles");
  await lab.press("Step");
  const [mine, other] = [await lab.scene(), await another(context)];
  expect(await other.scene()).toEqual(mine);
  await other.choose(/^Data:/, "XOR");
  const theirs = await other.scene();
  for (const [tab, scene] of [
    [lab, mine],
    [other, theirs],
  ]) {
    await tab.open();
    expect(await tab.scene()).toEqual(scene);
  }
});

test("blocked storage is said once and breaks nothing", async ({ lab, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: () => null.blocked });
  });
  await lab.open();
  await lab.press("Step");
  await expect(page.getByRole("alert")).toContainText("blocked or full");
  await lab.press("Close", "Step", "Step");
  await expect(lab.status).toContainText("Step 3 raised");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an autosave from a newer format is refused by name and left untouched", async ({ lab, page }) => {
  const entry = [
    "curvature-lab:work:9",
    JSON.stringify({ slot: "curvature-lab:work:9", time: 9e12, scene: '{"version":99,"dots":[]}', view: {} }),
  ];
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), entry);
  await lab.open();
  await expect(lab.status).toContainText("format version 99");
  await lab.press("Step");
  expect(await page.evaluate((key) => localStorage.getItem(key), entry[0])).toBe(entry[1]);
});

test("names stay text in the page, a figure and a handout", async ({ lab, page, context }, info) => {
  const axes = HOSTILE.map((name) => ({ name: name.slice(0, 28), centre: 0, scale: 1 }));
  await lab.openScene({ ...Lab.opening().scene(), classes: HOSTILE, axes });
  await lab.click(...(await lab.marks(0))[0]);
  await lab.press(`Change to class ${HOSTILE[1]}`);
  await expect(lab.status).toHaveText(`Point 1 is now in class ${HOSTILE[1]}.`);
  const svg = String(await lab.saved("Share", /^Figures/, "Data plot: SVG"));
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(axes.map((axis) => axis.name)));
  const png = await lab.saved(/^Hessian.*PNG/);
  expect([String(png.subarray(1, 4)), png.readUInt32BE(16)]).toEqual(["PNG", 2400]);
  await lab.press("Close");
  await writeFile(info.outputPath("handout.html"), await lab.saved("Share", /^This page/));
  const scene = await lab.scene();
  await lab.choose(/^Data:/, "XOR");
  const student = await another(context, pathToFileURL(info.outputPath("handout.html")).href);
  expect(await student.scene()).toEqual(scene);
  await expect(student.page.locator("img")).toHaveCount(0);
});

test("pasted cells ask for their columns, and say what was skipped", async ({ lab, page }) => {
  await lab.press(/^Data:/, "Paste cells…");
  await page
    .getByRole("textbox", { name: "Cells" })
    .fill("age\tpay\tshoe\tteam\n30\t5.5\t41.5\tred\n40\t\t43\tblue\n52\t7.5\t38\tblue\n");
  await lab.press("Read the points");
  await page.getByRole("radio", { name: "Across: shoe" }).click();
  await lab.settled();
  await lab.press("Read the points");
  await expect(lab.status).toContainText(
    "centred and scaled them. Skipped 1 row with a missing value: line 3.",
  );
  await lab.press("Use raw units", /^Data:/, "Edit as a table…");
  await lab.type("pay, point 2", 8.25);
  await page.getByRole("textbox", { name: "Name of axis 1" }).press("End");
  await page.keyboard.type(" size");
  await page.keyboard.press("Enter");
  await lab.press("Close");
  const { points, axes } = await lab.scene();
  expect([points, axes[0]]).toEqual([
    [
      [41.5, 5.5, 1],
      [38, 8.25, 0],
    ],
    { name: "shoe size", centre: 0, scale: 1 },
  ]);
});

test("a file can be dropped, and the iris preset has its credit", async ({ lab, page }) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1,2.5,a\n2,1.5,b"], "two.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(lab.status).toContainText("Read 2 points");
  await lab.press(/^Data:/, "Iris flowers");
  await expect(lab.status).toContainText(/150 points in 3 classes.*Anderson/);
});

test("a worked example has the step's numbers, or blanks", async ({ lab, page }) => {
  const engine = Lab.opening();
  const start = engine.weights()[1];
  engine.step();
  const answer = engine.weights()[1].toPrecision(4);
  await lab.press("Share", /^Worked example/);
  await expect(page.getByRole("dialog")).toContainText(answer);
  await expect(page.getByRole("dialog")).toContainText((engine.weights()[1] - start).toPrecision(4));
  await page.getByRole("switch", { name: "With answers" }).uncheck();
  await expect(page.getByRole("dialog")).not.toContainText(answer);
});

test("an embed shows the chosen panels and keeps nothing", async ({ lab, context }) => {
  const embed = await another(context, `${await link(lab)}&embed=plot,controls`);
  await embed.press("Step");
  await expect(embed.page.locator("header, [role=tab]")).toHaveCount(0);
  await expect(embed.plot).toBeVisible();
  expect(await embed.page.evaluate(() => sessionStorage.length)).toBe(0);
  expect(await lab.earlierWork()).toEqual([]);
});

test("a link that mail would cut says so", async ({ lab, page }) => {
  await lab.press("Share", /^Link/);
  await expect(page.getByRole("dialog")).not.toContainText("mail");
  await lab.press("Close");
  await lab.choose(/^Data:/, "Spiral");
  const { length } = await link(lab);
  await lab.press("Share", /^Link/);
  await expect(page.getByRole("dialog")).toContainText(
    `${length.toLocaleString("en")} characters long, and mail`,
  );
});

for (const [tab, figure, names] of [
  ["Race", /^ln p against steps.*SVG/, ["Newton", "Natural gradient", "Gradient"]],
  ["Landscape", /^Contours.*SVG/, ["Newton,", "Natural,", "Gradient"]],
]) {
  test(`the ${tab} figure has its key`, async ({ lab }) => {
    await lab.tab(tab);
    const svg = String(await lab.saved("Share", /^Figures/, figure));
    for (const name of names) expect(svg).toContain(`>${name}`);
  });
}
