// Drives the built page as a user would.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { test as base } from "@playwright/test";
import { pageUrl } from "../../scripts/browser.js";
import { expect } from "./webkit/expect.js";

export { expect };

const pack = (value) => deflateSync(JSON.stringify(value)).toString("base64url");

export const linkTo = (scene, view = {}) => `${pageUrl}#scene=${pack(scene)}&view=${pack(view)}`;

/** Another tab of the same browser. */
export async function another(context, url) {
  const lab = new LabPage(await context.newPage());
  await lab.open(url);
  return lab;
}

export class LabPage {
  constructor(page) {
    this.page = page;
    this.plot = page.getByLabel("Data plot");
    this.status = page.getByRole("status");
  }

  async open(url = pageUrl) {
    await this.page.goto(url);
    await this.page.locator(".panels").waitFor();
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.page.locator(".panels").waitFor();
    await this.settled();
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Clicks an empty part of the plot, a little further along for each `nth`. */
  async addPoint(nth = 0) {
    const { x, y } = await this.plot.boundingBox();
    await this.click(x + 60 + 25 * nth, y + 60);
  }

  /** What Earlier work lists, newest first, without the dates. */
  async earlierWork() {
    await this.press(/^Data:/, "Earlier work…");
    await this.page.locator("dialog .documents").waitFor({ state: "attached" });
    const entries = await this.page.locator("dialog .listed").allTextContents();
    await this.press("Close");
    return entries.map((text) => text.replace(/ \w+ \d+, \d{4}.*? ·/, " ·"));
  }

  /** Waits until everything that was asked for has been drawn and saved. */
  async settled() {
    await this.page.bringToFront();
    // An answer can change a size, and a new size can ask for another answer, so one calm frame is not the end.
    for (let calm = 0; calm < 2; ) {
      const wasBusy = await this.page.evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return document.querySelector("#app[data-busy]") !== null;
      });
      calm = wasBusy ? 0 : calm + 1;
    }
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    await this.page.bringToFront();
    for (const name of names) {
      await this.button(name).last().click();
      await this.settled();
    }
  }

  /** Opens a menu, presses buttons in it and closes it. */
  async choose(menu, ...names) {
    await this.press(menu, ...names);
    await this.closeMenu();
  }

  async closeMenu() {
    await this.page.evaluate(() => document.querySelector(":popover-open")?.hidePopover());
  }

  async type(name, value) {
    const box = this.page.getByRole("spinbutton", { name, exact: true });
    await box.press("ControlOrMeta+a");
    await box.pressSequentially(String(value));
    await box.press("Enter");
    await this.settled();
  }

  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  async openFile(name, contents) {
    await this.press(/^(Data|データ):/);
    await this.page
      .locator(".menu input[type=file]")
      .first()
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
    await this.page.waitForTimeout(50);
    await this.settled();
  }

  /** The file that pressing these buttons saves. */
  async saved(...names) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(...names)]);
    return readFile(await download.path());
  }

  async scene() {
    const { view: _, ...scene } = await this.sceneFile();
    return scene;
  }

  async sceneFile() {
    // Taken before it reaches the disk, because Firefox's driver does not report downloads.
    await this.page.evaluate(() => {
      const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
      window.sceneFile = new Promise((resolve) => {
        URL.createObjectURL = resolve;
        HTMLAnchorElement.prototype.click = () => {
          URL.createObjectURL = createObjectURL;
          HTMLAnchorElement.prototype.click = click;
        };
      });
    });
    await this.press("Share", "Save the scene (JSON)");
    return JSON.parse(await this.page.evaluate(async () => (await window.sceneFile).text()));
  }

  openScene(scene) {
    return this.openFile("scene.json", JSON.stringify(scene));
  }

  /** Where the marks of a class are, in the window's pixels. */
  async marks(kind) {
    const box = await this.plot.boundingBox();
    const path = await this.page.locator(".marks path").nth(kind).getAttribute("d");
    return [...path.matchAll(/M([\d.-]+) ([\d.-]+)/g)].map(([, x, y]) => [
      box.x + Number(x),
      box.y + Number(y),
    ]);
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.settled();
  }

  async drag([x, y], dx, dy) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 8 });
    await this.page.mouse.up();
    await this.settled();
  }

  heatmap(name) {
    return this.page.getByRole("tabpanel").getByLabel(name).first();
  }

  /** Clicks a heatmap at shares of its height and width. */
  async pick(name, down, across) {
    const { width, height } = await this.heatmap(name).boundingBox();
    await this.heatmap(name).click({ position: { x: across * width, y: down * height } });
    await this.settled();
  }

  async numbers(name) {
    return (await this.heatmap(name).locator(".numbers text").allTextContents()).map(parse);
  }

  async logPosterior() {
    return parse((await this.page.locator(".score").textContent()).split("= ")[1]);
  }
}

export const parse = (text) => Number(text.replaceAll("−", "-").replace("≈", ""));

/** The numbers shown are the expected ones, to the digits shown. */
export function expectShown(shown, expected) {
  expect(shown).toHaveLength(expected.length);
  for (const [i, value] of shown.entries()) {
    expect(Math.abs(value - expected[i]), `entry ${i}: ${value} for ${expected[i]}`).toBeLessThanOrEqual(
      0.0051 * Math.max(1, Math.abs(expected[i])),
    );
  }
}

/** Every test also fails on an error in the console, or a request to the network. */
export const test = base.extend({
  // A project can replace only an option, and WebKit's has a page of its own.
  drivenPage: [async ({ context }, use) => use(await context.newPage()), { option: true }],
  page: ({ drivenPage }, use) => use(drivenPage),
  lab: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
    page.on("request", (request) => /^https?:/.test(request.url()) && faults.push(request.url()));
    const lab = new LabPage(page);
    await lab.open();
    await use(lab);
    await page.reportErrors?.();
    expect(faults).toEqual([]);
  },
});
