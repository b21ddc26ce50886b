// The part of Playwright's Page that the specs use, for the WebKit that Linux distributions ship,
// which Playwright cannot drive. There is one tab, and no touch, downloads or view of the network.
// The window cannot be narrower than its toolbar, about 450 px.

import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { takeErrors } from "./in-page.js";
import { keyboard, mouse } from "./input.js";
import { Locator } from "./locator.js";
import { withSession } from "./session.js";

class Page extends EventEmitter {
  #send;

  constructor(send) {
    super();
    this.#send = send;
    this.mouse = mouse(send);
    this.keyboard = keyboard(send);
    const root = new Locator(this);
    for (const name of ["locator", "getByRole", "getByLabel", "getByText"])
      this[name] = root[name].bind(root);
  }

  goto(url) {
    return this.#navigate("/url", { url });
  }

  reload() {
    return this.#navigate("/refresh", {});
  }

  async #navigate(path, body) {
    await this.reportErrors();
    await this.#send("POST", path, body);
    await this.reportErrors();
  }

  /** Every evaluation brings back the page's errors, even one that does nothing. */
  reportErrors() {
    return this.evaluate(() => {});
  }

  /** Values cross as JSON text, because the driver would turn undefined into null. */
  async evaluate(action, argument) {
    const script = `return (async () => JSON.stringify({
      value: await (${action})(JSON.parse(arguments[0]).argument),
      errors: (${takeErrors})(),
    }))()`;
    const text = await this.#send("POST", "/execute/sync", { script, args: [JSON.stringify({ argument })] });
    const { value, errors } = JSON.parse(text);
    for (const message of errors) this.emit("pageerror", new Error(message));
    return value;
  }

  async setViewportSize({ width, height }) {
    const inner = () => this.evaluate(() => [innerWidth, innerHeight]);
    await expect(async () => {
      const [frame, [across, down]] = [await this.#send("GET", "/window/rect"), await inner()];
      const size = { width: width + frame.width - across, height: height + frame.height - down };
      await this.#send("POST", "/window/rect", size);
      expect(await inner()).toEqual([width, height]);
    }).toPass({ timeout: 15_000 });
  }

  waitForTimeout(ms) {
    return sleep(ms);
  }

  /** The only tab is always in front. */
  async bringToFront() {}
}

/** Takes the place of Playwright's `page` fixture. */
export async function webkitPage({ viewport }, use) {
  await withSession(async (send) => {
    const page = new Page(send);
    await page.setViewportSize(viewport);
    await use(page);
  });
}
