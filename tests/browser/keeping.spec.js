// Nothing is lost between tabs, files and lessons.

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { pageUrl } from "../../scripts/browser.js";
import { another, expect, LabPage, test } from "./page.js";

const count = async (lab) => (await lab.scene()).points.length;

test("a new tab that moves on leaves the first tab's work", async ({ lab, context }) => {
  await lab.addPoint();
  const other = await another(context);
  await other.tab("Landscape");
  await other.choose(/^Data:/, "Moons");
  await lab.page.close();
  expect(await other.earlierWork()).toEqual(["Two blobs · 13 points · Linear"]);
});

test("a duplicated tab and its original each keep their own", async ({ lab, page, context }) => {
  await lab.addPoint();
  // A page that another opens gets a copy of its sessionStorage, as a duplicated tab does.
  const [opened] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate((url) => void open(url), pageUrl),
  ]);
  const copy = new LabPage(opened);
  await opened.locator(".panels").waitFor();
  await copy.settled();
  await page.bringToFront();
  await lab.addPoint(1);
  await copy.reload();
  expect(await count(copy)).toBe(13);
  for (const nth of [2, 3]) await copy.addPoint(nth);
  await lab.reload();
  expect([await count(lab), await count(copy)]).toEqual([14, 15]);
});

test("large imports push nothing out", async ({ lab }) => {
  await lab.addPoint();
  for (let file = 1; file <= 8; file++) {
    const rows = Array.from(
      { length: 20_000 },
      (_, n) => `${Math.sin(n * file)},${Math.cos(n + 1)},${n % 2}`,
    );
    await lab.openFile(`${file}.csv`, rows.join("\n"));
    await expect(lab.status).toContainText(`${file}.csv`);
  }
  const entries = await lab.earlierWork();
  expect([entries.length, entries.at(-1)]).toEqual([8, "Two blobs · 13 points · Linear"]);
});

test("earlier work can be renamed, saved, deleted and brought back", async ({ lab, page }) => {
  await lab.addPoint();
  await lab.choose(/^Data:/, "XOR");
  await lab.press(/^Data:/, "Earlier work…");
  await page.getByLabel("Name of this work").fill("Week 4");
  await lab.press("Rename “Two blobs”");
  await page.keyboard.type("Week 3\n");
  expect(JSON.parse(await lab.saved("Save “Week 3” to a file")).points).toHaveLength(13);
  await lab.press("Delete “Week 3”");
  await expect(lab.button(/13 points/)).toHaveCount(0);
  await lab.press("Bring it back", /13 points/);
  await lab.reload();
  expect(await lab.earlierWork()).toEqual(["Week 4 · 20 points · Network, 2 hidden"]);
  expect(await count(lab)).toBe(13);
});

test("the first save asks for storage that lasts", async ({ lab, page }) => {
  await page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked > 0;
  });
  await lab.press("Step", "Step");
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("a full store is said, and costs none of what it holds", async ({ lab, page }) => {
  await lab.addPoint();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await lab.choose(/^Data:/, "XOR");
  await expect(page.getByRole("alert")).toContainText("blocked or full");
  expect(JSON.parse(await lab.saved("Save to a file")).points).toHaveLength(20);
  await lab.reload();
  expect(await count(lab)).toBe(13);
});

async function draft(lab, title, captions) {
  await lab.press("Lessons", "Make your own…");
  await lab.page.getByLabel("Title").fill(title);
  for (const [i, caption] of captions.entries()) {
    await lab.press("Add the page as a screen");
    await lab.page.getByLabel(`Caption of screen ${i + 1}`).fill(caption);
  }
  await lab.settled();
}

const captions = (lab) =>
  lab.page.locator("dialog textarea").evaluateAll((boxes) => boxes.map((box) => box.value));

test("a draft outlives its saved page being played, and another tab's saves", async ({
  lab,
  context,
}, info) => {
  const other = await another(context);
  await draft(lab, "Week 1", ["One", "Two"]);
  await writeFile(info.outputPath("lesson.html"), await lab.saved("Save inside the page"));
  const student = await another(context, pathToFileURL(info.outputPath("lesson.html")).href);
  await student.press("Next");
  await other.press("Step");
  await draft(other, "Week 2", ["Three"]);
  await lab.page.close();
  const later = await another(context);
  await later.press("Lessons", "Edit “Week 1”");
  expect(await captions(later)).toEqual(["One", "Two"]);
});

test("a saved lesson can be edited, and removing a screen undone", async ({ lab, page }) => {
  await draft(lab, "Week 1", ["One", "Two"]);
  const files = {
    "lesson.json": await lab.saved("Save as a file"),
    "lesson.html": await lab.saved("Save inside the page"),
  };
  for (const [name, buffer] of Object.entries(files)) {
    await lab.press("Start another lesson");
    expect(await captions(lab)).toEqual([]);
    await page.getByLabel("Edit a saved lesson…").setInputFiles({ name, mimeType: "", buffer });
    await expect.poll(() => captions(lab)).toEqual(["One", "Two"]);
  }
  await lab.press("Remove this screen");
  expect(await captions(lab)).toEqual(["One"]);
  await lab.press("Undo the last change to the lesson");
  expect(await captions(lab)).toEqual(["One", "Two"]);
});

test("a refused file leaves the lesson running, and leaving it gives Undo back", async ({ lab, page }) => {
  await lab.addPoint();
  await lab.press("Lessons", /One point/, "Next");
  const caption = await page.locator(".caption-text").textContent();
  const broken = { version: 1, points: [[0, 0, 0]], model: { kind: "network", hidden: 99 } };
  for (const file of [broken, { lesson: 1, title: "Bad", screens: [{ text: "Bad", scene: broken }] }]) {
    await lab.openScene(file);
    await expect(lab.status).toContainText("at most 64 hidden units, and this has 99. Nothing was changed.");
    await expect(page.locator(".caption-text")).toHaveText(caption);
  }
  await lab.press("Leave the lesson", "Undo");
  expect(await count(lab)).toBe(12);
});

test("a corrected hand-out opens, and the work on the old one is kept", async ({ lab, context }, info) => {
  const path = info.outputPath("handout.html");
  const handOut = async (preset) => {
    await lab.choose(/^Data:/, preset);
    await writeFile(path, await lab.saved("Share", /^This page/));
  };
  await handOut("XOR");
  const student = await another(context, pathToFileURL(path).href);
  await student.addPoint();
  await student.reload();
  expect(await count(student)).toBe(21);
  await handOut("Moons");
  await student.reload();
  expect(await count(student)).toBe(60);
  expect(await student.earlierWork()).toContain("From a hand-out · 21 points · Network, 2 hidden");
  await lab.choose(/^Data:/, "XOR");
  await lab.openFile("handout.html", await readFile(path));
  await expect(lab.button("Data: Moons")).toBeVisible();
});

test("the points come back from their CSV with the same ones held out", async ({ lab }) => {
  await lab.tab("Evidence");
  await lab.press("Choose a model", "Hold out some points", "Hold out 30% at random");
  const { points, heldOut } = await lab.scene();
  await lab.openFile("points.csv", await lab.saved("Share", "The points (CSV)"));
  expect(await lab.scene()).toMatchObject({ points, heldOut });
});

test("what a student made on a screen comes back with Undo, also after a reload", async ({ lab, page }) => {
  await lab.press("Lessons", /One point/);
  await lab.addPoint();
  const [made, caption] = [await lab.scene(), await page.locator(".caption-text").textContent()];
  await lab.press("Set this screen up again", "Undo");
  expect(await lab.scene()).toEqual(made);
  await lab.press("Next");
  await expect(page.locator(".lesson")).toContainText(/2\/\d/);
  await lab.reload();
  await lab.press("Undo");
  expect(await lab.scene()).toEqual(made);
  await expect(page.locator(".caption-text")).toHaveText(caption);
  await lab.press(/^Data:/, "Earlier work…");
  await page.locator("dialog input[type=text]").fill("My homework");
  await lab.keys("Enter");
  await lab.press("Close", "Next");
  expect((await lab.earlierWork()).join()).toContain(`My homework · ${made.points.length} point`);
});

test("a lesson with an unknown command is refused whole, by its screen", async ({ lab, page }) => {
  const screens = [{ text: "One" }, { text: "Two", commands: [{ type: "nope" }] }];
  await lab.openScene({ lesson: 1, title: "Bad", screens });
  await expect(lab.status).toContainText(/Screen 2 .*“nope”.*Nothing was changed/);
  await expect(page.locator(".lesson")).toHaveCount(0);
  screens[1].commands = [{ type: "removePoint", index: 99 }];
  await lab.openScene({ lesson: 1, title: "Bad", screens });
  await lab.press("Next");
  await expect(lab.status).toContainText("Screen 2 of the lesson cannot be set up");
  await expect(lab.status).not.toContainText("Nothing was changed");
});

test("earlier work opens with its own Undo, and Undo names a change of document", async ({ lab }) => {
  await lab.addPoint();
  await lab.choose(/^Data:/, "XOR");
  await lab.press("Undo");
  await expect(lab.status).toContainText("now in “Two blobs”");
  await lab.press("Redo", "Step", /^Data:/, "Earlier work…", /13 points/, "Undo");
  expect(await count(lab)).toBe(12);
});

test("removing a screen is undone after a reload, and by its key", async ({ lab }) => {
  await draft(lab, "Week 1", ["One", "Two"]);
  await lab.press("Remove this screen");
  await lab.reload();
  await lab.press("Lessons", "Edit “Week 1”");
  await lab.button("Add the page as a screen").focus();
  await lab.keys("Control+z");
  expect(await captions(lab)).toEqual(["One", "Two"]);
});
