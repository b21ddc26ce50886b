// The page is drawn with the fonts that it carries, whatever the machine has.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { pageUrl } from "../../scripts/browser.js";
import { Lab } from "../api/engine.js";
import { expect, LabPage, test } from "./page.js";

const html = () => readFileSync(new URL(pageUrl), "utf8");

/** The fonts that really drew the text of these elements. */
async function fontsOf(page, selector) {
  await page.evaluate(() => document.fonts.ready);
  const tools = await page.context().newCDPSession(page);
  await tools.send("DOM.enable");
  await tools.send("CSS.enable");
  const { root } = await tools.send("DOM.getDocument");
  const { nodeIds } = await tools.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector });
  const answers = await Promise.all(
    nodeIds.map((nodeId) => tools.send("CSS.getPlatformFontsForNode", { nodeId })),
  );
  const names = answers
    .flatMap(({ fonts }) => fonts)
    .map(({ familyName, isCustomFont }) =>
      isCustomFont ? familyName.replace(/(?<=\d) .*/, "") : "the system's",
    );
  return [...new Set(names)].sort();
}

const show = (lab, text) =>
  lab.openFile(
    "lesson.json",
    JSON.stringify({
      lesson: 1,
      title: "Fonts",
      markup: true,
      screens: [{ text, scene: Lab.opening().scene() }],
    }),
  );

test("≠ is not drawn as =", async ({ lab, page }) => {
  const picture = async (tex) => {
    await show(lab, `$${tex}$`);
    await page.evaluate(() => document.fonts.ready);
    return page.locator(".caption-text").screenshot();
  };
  const equal = await picture("m=j");
  expect((await picture("m\\mathrel{=}j")).equals(equal)).toBe(true);
  expect((await picture("m\\neq j")).equals(equal)).toBe(false);
});

for (const [tex, fonts] of [
  ["\\mathbb{R}", ["KaTeX_AMS"]],
  ["\\mathcal{N}", ["KaTeX_Caligraphic"]],
  ["\\Bigg[\\bigg\\{", ["KaTeX_Size3", "KaTeX_Size4"]],
]) {
  test(`a lesson's ${tex} is drawn with KaTeX's fonts`, async ({ lab, page }) => {
    await show(lab, `$${tex}$`);
    expect(await fontsOf(page, ".lesson .katex-html :not(.vlist-s, :has(*))")).toEqual(fonts);
  });
}

test("text, signs and titles need no font from the system", async ({ lab, page }) => {
  await show(lab, "Erdős: −½ × αᵀ ≈ ∞ ∇ → ✓");
  expect(await fontsOf(page, ".caption-text > span")).toEqual(["KaTeX_AMS", "KaTeX_Main", "Source Sans 3"]);
  await lab.press("Help and keys");
  expect(await fontsOf(page, "h1, dialog h2 span")).toEqual(["Source Serif 4"]);
});

test("an equation is fitted again when its fonts arrive late", async ({ page }) => {
  // The maths fonts become requests, which can be held back.
  await page.addInitScript(() => {
    const { append } = Element.prototype;
    window.fontFiles = [];
    Element.prototype.append = function (...nodes) {
      for (const style of nodes.filter((node) => node instanceof HTMLStyleElement)) {
        const linked = (_, file) => `/${window.fontFiles.push(file) - 1}`;
        style.textContent = style.textContent.replace(/data:font\/ttf;base64,([\w+/=]+)/g, linked);
      }
      append.apply(this, nodes);
    };
  });
  const linked = html().replace("font-src data:", "font-src data: 'self'");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*", async (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (!name) return route.fulfill({ contentType: "text/html", body: linked });
    await released;
    const file = await page.evaluate((name) => window.fontFiles[name], name);
    return route.fulfill({ body: Buffer.from(file, "base64") });
  });
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto("https://lab.test/", { waitUntil: "commit" });
  const lab = new LabPage(page);
  await lab.choose(/^Data:/, "XOR");
  await lab.pick(/^Hessian/, 0.15, 0.15);
  const equation = page.locator(".inspector .equation").first();
  const early = await equation.evaluate((box) => box.style.fontSize);
  release();
  await expect.poll(() => equation.evaluate((box) => box.style.fontSize)).not.toBe(early);
  expect(await equation.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("the notices credit the fonts", async ({ lab, page }) => {
  await lab.press("Help and keys");
  const notices = await page.locator("dialog pre").textContent();
  expect(notices).toMatch(/Source Sans 3 \(OFL-1.1\).*Adobe/);
  expect(notices).toMatch(/Source Serif 4 \(OFL-1.1\).*Adobe/);
  expect(notices).toMatch(/KaTeX's fonts \(OFL-1.1\).*Design Science/);
  expect(notices).toContain("SIL OPEN FONT LICENSE Version 1.1");
});

test("the page is under 1.3 MB gzipped", () => {
  expect(gzipSync(html()).length).toBeLessThan(1.3e6);
});
