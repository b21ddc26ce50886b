// Exported figures look like the page, in the page's own PNG and in Inkscape.

import { execFileSync } from "node:child_process";
import { onPath, pageUrl } from "../../scripts/browser.js";
import { Lab, presets } from "../api/engine.js";
import { expect, linkTo, test } from "./page.js";

const inkscape = onPath("inkscape", "inkscape.exe");
const MARGIN = 8;
/** Of 255. Differences of smoothing stay below these, and a missing part does not. */
const [LIKE_THE_PAGE, LIKE_THE_PNG] = [30, 12];

const entry = { matrix: "hessian", row: 1, column: 1 };
const line = (basis) => ({ tab: "derivation", lines: { basis, network: 1 } });
const FIGURES = {
  heatmaps: ["xor", { entry }, ".matrix-row"],
  underbraces: ["xor", { entry, point: 2 }, ".inspector"],
  "a network": ["xor", { entry, diagram: true }, ".diagram .figure"],
  "a matrix of fractions": ["blobs", line(11), ".line:last-child"],
  "a highlighted product": ["blobs", line(14), ".line:last-child"],
  "a landscape": ["xor", { tab: "landscape" }, ".landscape .figure"],
  "a race": ["blobs", { tab: "race" }, ".race .figure"],
  "curves with keys": ["blobs", { tab: "evidence", evidence: "choose" }, ".charts"],
};

async function show(lab, [shape, view, selector]) {
  const engine = Lab.opening();
  engine.apply({
    type: "preset",
    preset: presets().find((preset) => preset.shape === shape),
    keepModel: false,
  });
  engine.run(3);
  await lab.open(linkTo(engine.scene(), view));
  await expect(lab.page).toHaveURL(pageUrl);
  await lab.settled();
  return lab.page.locator(`main ${selector}`).first();
}

/** The dialog lists the figures in the order of the page. */
async function save(lab, figure, format) {
  const index = await figure.evaluate((figure) =>
    [...document.querySelectorAll("main .figure:not(.figure *), main .line:last-child")].indexOf(figure),
  );
  await lab.press(/^(Share|共有)$/, /^(Figures|図と行列)/);
  const file = await lab.saved(
    await lab
      .button(new RegExp(`: ${format}$`))
      .nth(index)
      .getAttribute("aria-label"),
  );
  await lab.page.keyboard.press("Escape");
  return file;
}

/** The figure as the page shows it, without the controls and surroundings that an export leaves out. */
async function photograph(page, figure) {
  const { x, y, width, height } = await figure.boundingBox();
  await figure.evaluate((figure) => figure.setAttribute("data-pictured", ""));
  return page.screenshot({
    clip: {
      x: x - MARGIN,
      y: y - MARGIN,
      width: Math.ceil(width + 2 * MARGIN),
      height: Math.ceil(height + 2 * MARGIN),
    },
    style: `body { background: var(--paper); visibility: hidden }
      [data-pictured] { visibility: visible; border-color: transparent !important; box-shadow: none }
      button:not(.legend), input, .icon { visibility: hidden }`,
  });
}

/** Where a figure's words are, in the pixels of its export. Inkscape sets them in a font of its own. */
function wordBoxes(figure, margin) {
  const origin = figure.getBoundingClientRect();
  const [walker, range, boxes] = [document.createTreeWalker(figure, NodeFilter.SHOW_TEXT), new Range(), []];
  while (walker.nextNode()) {
    if (getComputedStyle(walker.currentNode.parentElement).fontFamily.startsWith("KaTeX")) continue;
    range.selectNode(walker.currentNode);
    for (const { x, y, width, height } of range.getClientRects())
      boxes.push([x - origin.x + margin - 1, y - origin.y + margin, width + 2, height]);
  }
  return boxes;
}

/** The largest difference in colour between two pictures, averaged over squares of 8 pixels of the page. */
async function difference(figure, pictures, ignored = []) {
  const compare = async (figure, [pictures, ignored, margin]) => {
    const box = figure.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.ceil(side + 2 * margin));
    const shrink = async (base64) => {
      const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
      const [full, small] = [1, 8].map((step) =>
        Object.assign(new OffscreenCanvas(width / step, height / step).getContext("2d"), {
          imageSmoothingQuality: "high",
        }),
      );
      full.drawImage(await createImageBitmap(file), 0, 0, width, height);
      for (const box of ignored) full.fillRect(...box);
      small.drawImage(full.canvas, 0, 0, small.canvas.width, small.canvas.height);
      return small.getImageData(0, 0, small.canvas.width, small.canvas.height).data;
    };
    const [a, b] = await Promise.all(pictures.map(shrink));
    return a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
  };
  return figure.evaluate(compare, [pictures.map((picture) => picture.toString("base64")), ignored, MARGIN]);
}

for (const [locale, colorScheme, names] of [
  ["en", "light", Object.keys(FIGURES)],
  ["ja", "dark", ["heatmaps", "a highlighted product"]],
]) {
  test.describe(`${locale}, ${colorScheme}`, () => {
    test.use({ locale, colorScheme, deviceScaleFactor: 3, viewport: { width: 1280, height: 900 } });

    for (const name of names) {
      test(`the PNG of ${name} looks like the page`, async ({ lab, page }) => {
        const figure = await show(lab, FIGURES[name]);
        const pictures = [await photograph(page, figure), await save(lab, figure, "PNG")];
        // A machine with no Japanese font draws boxes, and not the same ones in both.
        const words = locale === "ja" ? await figure.evaluate(wordBoxes, MARGIN) : [];
        expect(await difference(figure, pictures, words)).toBeLessThan(LIKE_THE_PAGE);
      });

      test(`Inkscape draws the SVG of ${name} like the PNG`, async ({ lab }) => {
        test.skip(!inkscape, "Inkscape is not on the path");
        const figure = await show(lab, FIGURES[name]);
        const [input, png] = [await save(lab, figure, "SVG"), await save(lab, figure, "PNG")];
        const options = [
          "--pipe",
          "--export-type=png",
          "--export-filename=-",
          `--export-width=${png.readUInt32BE(16)}`,
        ];
        const drawn = execFileSync(inkscape, options, {
          input,
          stdio: ["pipe", "pipe", "ignore"],
          maxBuffer: 1 << 26,
        });
        const words = await figure.evaluate(wordBoxes, MARGIN);
        expect(await difference(figure, [png, drawn], words)).toBeLessThan(LIKE_THE_PNG);
      });
    }
  });
}

test("mathematics is outlined, words stay text, and only their fonts are carried", async ({ lab }) => {
  const svg = String(await save(lab, await show(lab, FIGURES["a highlighted product"]), "SVG"));
  expect(svg).toMatch(/<path [^>]*aria-label="∑"/);
  expect(svg).toMatch(/<text [^>]*sans-serif[^>]*>On this scene,</);
  const carried = [...svg.matchAll(/@font-face \{[^}]*font-family: "?([\w ]+)/g)].map(([, family]) => family);
  expect(carried).toEqual(["Source Sans 3"]);
});

test("a figure that is dimmed as stale is exported at full strength", async ({ lab, page }) => {
  const figure = await show(lab, FIGURES["a landscape"]);
  const fresh = await save(lab, figure, "PNG");
  await page.addStyleTag({ content: '[data-stale="true"] { opacity: 0.3 }' });
  await figure.evaluate((figure) => {
    for (const part of [figure, ...figure.children]) part.dataset.stale = "true";
  });
  expect((await save(lab, figure, "PNG")).equals(fresh)).toBe(true);
});
