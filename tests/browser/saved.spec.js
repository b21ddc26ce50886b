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
    expect(await lab.scene()).toMatchObject(JSON.parse(saved("version-1.json")));
    await expect(page.locator(".inspector .bars")).toHaveCount(way === "file" ? 0 : 1);
  });
}
