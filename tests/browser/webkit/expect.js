// Playwright's `expect`, which also takes the adapter's locators.

import { expect as base } from "@playwright/test";
import { isInViewport } from "./in-page.js";
import { Locator } from "./locator.js";

const tidy = (text) => text.replace(/\s+/g, " ").trim();
const whole = (text) => (text instanceof RegExp ? base.stringMatching(text) : text);
const part = (text) => (text instanceof RegExp ? base.stringMatching(text) : base.stringContaining(text));

function assertions(locator, message, negated) {
  function eventually(read, expected, options) {
    const polled = base.poll(read, { message, intervals: [20, 50, 100], ...options });
    return (negated ? polled.not : polled).toEqual(expected);
  }
  const text = async () => tidy(await locator.textContent());
  const texts = async () => (await locator.allTextContents()).map(tidy);
  const is = (read, expected) => (options) => eventually(read, expected, options);
  return {
    toBeVisible: is(() => locator.isVisible(), true),
    toBeHidden: is(() => locator.isVisible(), false),
    toBeDisabled: is(() => locator.isDisabled(), true),
    toBeEnabled: is(() => locator.isDisabled(), false),
    toBeChecked: is(() => locator.isChecked(), true),
    toBeFocused: is(() => locator.evaluate((element) => element === document.activeElement), true),
    toBeInViewport: is(() => locator.evaluate(isInViewport), true),
    toHaveCount: (count, options) => eventually(() => locator.count(), count, options),
    toHaveValue: (value, options) => eventually(() => locator.inputValue(), whole(value), options),
    toContainText: (expected, options) => eventually(text, part(expected), options),
    toHaveText: (expected, options) =>
      Array.isArray(expected)
        ? eventually(texts, expected.map(whole), options)
        : eventually(text, whole(expected), options),
    toHaveAttribute: (name, value = /^/, options = {}) =>
      eventually(() => locator.getAttribute(name), whole(value), options),
  };
}

export const expect = new Proxy(base, {
  apply(_, __, [subject, message]) {
    if (!(subject instanceof Locator)) return base(subject, message);
    const [plain, not] = [false, true].map((negated) =>
      assertions(subject, message ?? `${subject}`, negated),
    );
    return { ...plain, not };
  },
});
