import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { pageUrl } from "../../scripts/browser.js";
import { lessons } from "./lessons.js";
import { expect, test } from "./page.js";

const WORDS = {
  en: { lessons: "Lessons", next: "Next", showMe: "Show me", finish: "Finish" },
  ja: { lessons: "レッスン", next: "次へ", showMe: "お手本", finish: "終了" },
};
const opening = (text) => text.split(/[*$]/)[0];

for (const [language, words] of Object.entries(WORDS)) {
  test.describe(language, () => {
    // Japanese is played on a phone.
    test.use({
      locale: language,
      ...(language === "ja" && { viewport: { width: 390, height: 844 }, hasTouch: true }),
    });

    for (const { title, screens } of lessons) {
      test(`${title.en} plays to its end`, async ({ lab, page }) => {
        await lab.press(words.lessons, new RegExp(title[language]));
        for (const [i, { text, task }] of screens.entries()) {
          await expect(page.locator(".caption-text")).toContainText(opening(text[language]));
          await expect(page.locator(".lesson .verdict, .refused")).toHaveCount(0);
          if (task) await lab.press(words.showMe);
          await expect(page.locator(".lesson .verdict")).toHaveCount(task ? 1 : 0);
          await lab.press(i < screens.length - 1 ? words.next : words.finish);
        }
        await expect(page.locator(".lesson")).toHaveCount(0);
      });
    }
  });
}

test("a clicker alone plays a lesson, steps and reveals, and never scrolls", async ({ lab, page }) => {
  await page.setViewportSize({ width: 800, height: 500 });
  const click = async (key, times = 1) => {
    for (let n = 0; n < times; n++) await page.keyboard.press(key).then(() => lab.settled());
  };
  await click("PageDown", 2);
  await click("PageUp");
  await expect(lab.status).toHaveText("Back at step 1.");
  await click("2");
  await click("PageDown", 2);
  await expect(page.locator(".line")).toHaveCount(3);
  await lab.press("Lessons", /Why curvature/);
  const { screens } = lessons[1];
  await click("PageDown", screens.length - 1 + screens.filter((screen) => screen.task).length);
  await expect(page.locator(".lesson")).toContainText("That’s it");
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a student does a task by hand, wanders, reloads, and gets their own work back", async ({
  lab,
  page,
}) => {
  await lab.choose(/^Data:/, "Moons");
  const mine = await lab.scene();
  await lab.press("Lessons", /One point/, "Next");
  await lab.pick("Gradient", 0.1, 0.5);
  await expect(page.locator(".lesson")).toContainText("✓ Done");
  await lab.choose(/^Data:/, "Spiral");
  await lab.open();
  await lab.press("Set this screen up again");
  expect((await lab.scene()).points).toHaveLength(4);
  await lab.press("Leave the lesson");
  expect(await lab.scene()).toEqual(mine);
});

test("a lecturer's lesson goes out as a file and inside the page", async ({ lab, page }, info) => {
  const captions = ["Costs $5 and *not* <b>$6</b>", "Now XOR"];
  for (const [i, caption] of captions.entries()) {
    if (i) await lab.press("Close").then(() => lab.choose(/^Data:/, "XOR"));
    await lab.press("Lessons", "Make your own…", "Add the page as a screen");
    await page.getByLabel(`Caption of screen ${i + 1}`).fill(caption);
  }
  const file = await lab.saved("Save as a file");
  await writeFile(info.outputPath("lesson.html"), await lab.saved("Save inside the page"));
  await lab.press("Close");
  for (const open of [
    () => lab.openFile("lesson.json", file),
    () => lab.open(pathToFileURL(info.outputPath("lesson.html")).href),
  ]) {
    await open();
    await expect(page.locator(".caption-text")).toHaveText(captions[0]);
    await lab.press("Next");
    await expect(lab.button("Data: XOR")).toBeVisible();
  }
});

test("the switch overrides the browser's language, and a link overrides both", async ({ lab, page }) => {
  await lab.openFile("bad.json", '{"version":1,"points":[]}');
  await lab.press("日本語");
  await expect(lab.status).toContainText("「model」がありません");
  await lab.open();
  await expect(lab.button("ステップ")).toBeVisible();
  await lab.open(`${pageUrl}#lang=en`);
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

test("points and cells work from the keyboard, and are announced", async ({ lab, page }) => {
  const spoken = page.locator("main > [aria-live]");
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(() => lab.settled());
  };
  await lab.plot.focus();
  await type(...Array(7).fill("ArrowUp"), "c", "Enter", "Shift+N");
  await expect(spoken).toContainText("Point 13, class 1");
  const [x, y] = (await lab.marks(1)).at(-1);
  await type("ArrowLeft", "ArrowLeft");
  expect((await lab.marks(1)).at(-1)).toEqual([expect.closeTo(x - 32, -0.3), expect.closeTo(y, -0.3)]);
  await type("Escape");
  await lab.heatmap(/^Hessian/).focus();
  await type("Enter", "ArrowRight", "ArrowDown", "ArrowDown");
  await expect(spoken).toHaveText(`w 2, w 1: ${(await lab.numbers(/^Hessian/))[7].toPrecision(3)}`);
  await expect(page.locator(".inspector math").first()).toBeAttached();
});
