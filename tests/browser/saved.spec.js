// What earlier releases saved. These files never change: a new format adds its own, and a migration.

import { readFileSync } from "node:fs";
import { pageUrl } from "../../scripts/browser.js";
import { expect, test } from "./page.js";

const saved = (name) => readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8");

const WAYS = {
  file: (lab) => lab.openFile("scene.json", saved("version-1.json")),
  link: (lab) => lab.open(pageUrl + saved("version-1.link.txt").trim()),
  async autosave(lab) {
    await lab.page.evaluate(
      (entries) => entries.map((entry) => localStorage.setItem(...entry)),
      JSON.parse(saved("version-1.autosave.json")),
    );
    await lab.open();
  },
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`a version 1 ${way} opens whole`, async ({ lab, page }) => {
    await open(lab);
    await expect(lab.button("Place class 青")).toBeVisible();
    expect(await lab.scene()).toMatchObject({ ...JSON.parse(saved("version-1.json")), version: 2 });
    await expect(page.locator(".inspector .bars")).toHaveCount(way === "file" ? 0 : 1);
  });
}

test("a version 1 autosave brings its lesson, draft and bookmarks", async ({ lab, page }) => {
  const [[slot, text]] = JSON.parse(saved("version-1.autosave.json"));
  const autosave = JSON.parse(text);
  const lesson = {
    lesson: 1,
    title: "Mine",
    screens: [{ text: "One", scene: JSON.parse(autosave.scene) }, { text: "Two" }],
  };
  const before = { scene: JSON.stringify({ version: 1, points: [[1, 2, 0]], model: { kind: "linear" } }) };
  const lessons = {
    playing: { lesson, screen: 1, before },
    bookmarks: { "Why curvature": 2 },
    draft: lesson,
  };
  await page.evaluate(
    (entry) => localStorage.setItem(...entry),
    [slot, JSON.stringify({ ...autosave, lessons })],
  );
  await lab.open();
  await expect(page.locator(".caption-text")).toHaveText("Two");
  await lab.press("Leave the lesson", "Lessons");
  await expect(lab.button(/Why curvature.*3\/6/)).toBeVisible();
  await expect(lab.button(/^Mine.*2 screens/)).toBeVisible();
  await lab.press("Close");
  expect((await lab.scene()).points).toEqual([[1, 2, 0]]);
});

test("a version 1 document opens with its timeline, Undo and view", async ({ lab, page }) => {
  await page.evaluate(
    ([entry, contents]) =>
      new Promise((resolve) => {
        indexedDB.open("curvature-lab").onsuccess = ({ target: { result: database } }) => {
          const transaction = database.transaction(["entries", "contents"], "readwrite");
          transaction.objectStore("entries").put(entry);
          transaction.objectStore("contents").put(contents, entry.key);
          transaction.oncomplete = () => resolve(database.close());
        };
      }),
    JSON.parse(saved("version-1.document.json")),
  );
  await lab.open();
  await expect(page.getByRole("tab", { name: "Landscape" })).toHaveAttribute("aria-selected", "true");
  await lab.press("Back");
  await expect(lab.status).toHaveText("Back at step 1.");
  await lab.press("Undo", "Undo", "Undo", "Undo");
  await expect(lab.button("Data: Two blobs")).toBeVisible();
});
