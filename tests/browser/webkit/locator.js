// The part of Playwright's Locator that the specs use.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { clickPoint, find, isVisible, setInput } from "./in-page.js";

const PATIENCE_MS = 60_000;
const LIBRARY = readFileSync(
  new URL(import.meta.resolve("@testing-library/dom/dist/@testing-library/dom.umd.min.js")),
  "utf8",
);

const pattern = (text, exact) =>
  text instanceof RegExp ? { source: text.source, flags: text.flags } : text && { words: text, exact };

export class Locator {
  constructor(page, steps = []) {
    this.owner = page;
    this.steps = steps;
  }

  toString() {
    return JSON.stringify(this.steps);
  }

  #then(step) {
    return new Locator(this.owner, [...this.steps, step]);
  }

  locator(selector, options) {
    return this.#then({ by: "css", selector }).filter(options);
  }

  getByRole(role, { name, exact, ...states } = {}) {
    return this.#then({ by: "role", role, text: pattern(name, exact), states });
  }

  getByLabel(label, { exact } = {}) {
    return this.#then({ by: "label", text: pattern(label, exact) });
  }

  getByText(text, { exact } = {}) {
    return this.#then({ by: "text", text: pattern(text, exact) });
  }

  filter({ hasText, ...others } = {}) {
    if (Object.keys(others).length > 0) throw new Error("The WebKit adapter filters only by hasText");
    return hasText ? this.#then({ by: "filter", text: pattern(hasText) }) : this;
  }

  nth(index) {
    return this.#then({ by: "index", index });
  }

  first() {
    return this.nth(0);
  }

  last() {
    return this.nth(-1);
  }

  async all() {
    return Array.from({ length: await this.count() }, (_, n) => this.nth(n));
  }

  async evaluateAll(read, argument) {
    const found = await this.owner.evaluate(
      `async ([steps, argument]) =>
        window.TestingLibraryDom && { value: await (${read})((${find})(steps), argument) }`,
      [this.steps, argument],
    );
    if (found) return found.value;
    // Each new document needs the library again.
    await this.owner.evaluate(`() => { ${LIBRARY}\n }`);
    return this.evaluateAll(read, argument);
  }

  /** Gives `{ value }` for the one element, or nothing if there is none yet. */
  async #readOne(read, argument) {
    const { count, value } = await this.evaluateAll(
      `async (all, argument) =>
        ({ count: all.length, value: all.length === 1 ? await (${read})(all[0], argument) : undefined })`,
      argument,
    );
    if (count > 1) throw new Error(`${count} elements match ${this}`);
    return count === 1 ? { value } : undefined;
  }

  async #until(state, attempt) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
      const result = await attempt();
      if (result) return result;
    }
    throw new Error(`Timed out waiting for ${this} to be ${state}`);
  }

  async evaluate(read, argument) {
    return (await this.#until("attached", () => this.#readOne(read, argument))).value;
  }

  async waitFor({ state = "visible" } = {}) {
    const checks = {
      attached: async () => (await this.count()) > 0,
      detached: async () => (await this.count()) === 0,
      visible: () => this.isVisible(),
      hidden: async () => !(await this.isVisible()),
    };
    await this.#until(state, checks[state]);
  }

  count() {
    return this.evaluateAll((all) => all.length);
  }

  allTextContents() {
    return this.evaluateAll((all) => all.map((element) => element.textContent));
  }

  textContent() {
    return this.evaluate((element) => element.textContent);
  }

  inputValue() {
    return this.evaluate((element) => element.value);
  }

  getAttribute(name) {
    return this.evaluate((element, name) => element.getAttribute(name), name);
  }

  boundingBox() {
    return this.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x, y, width, height };
    });
  }

  async isVisible() {
    return (await this.#readOne(isVisible))?.value ?? false;
  }

  isDisabled() {
    return this.evaluate((element) => element.matches(":disabled, [aria-disabled=true]"));
  }

  isChecked() {
    return this.evaluate((element) => element.checked ?? element.ariaChecked === "true");
  }

  #point(position) {
    return this.#until("clickable", async () => (await this.#readOne(clickPoint, position))?.value);
  }

  async click({ position, button } = {}) {
    await this.owner.mouse.click(...(await this.#point(position)), { button });
  }

  async dblclick({ position } = {}) {
    await this.owner.mouse.dblclick(...(await this.#point(position)));
  }

  async hover({ position } = {}) {
    await this.owner.mouse.move(...(await this.#point(position)));
  }

  async setChecked(checked) {
    if ((await this.isChecked()) !== checked) await this.click();
    await this.#until(checked ? "checked" : "unchecked", async () => (await this.isChecked()) === checked);
  }

  check() {
    return this.setChecked(true);
  }

  uncheck() {
    return this.setChecked(false);
  }

  focus() {
    return this.evaluate((element) => element.focus());
  }

  async press(chord) {
    await this.focus();
    await this.owner.keyboard.press(chord);
  }

  async pressSequentially(text) {
    await this.focus();
    await this.owner.keyboard.type(text);
  }

  async fill(value) {
    await this.focus();
    if ((await this.getAttribute("type")) === "range") return this.evaluate(setInput, { value });
    await this.evaluate((element, text) => {
      element.select();
      document.execCommand(text ? "insertText" : "delete", false, text);
    }, value);
  }

  setInputFiles(given) {
    const files = [given]
      .flat()
      .map(({ buffer, ...file }) => ({ ...file, base64: buffer.toString("base64") }));
    return this.evaluate(setInput, { files });
  }
}
