import { launchOptions } from "./scripts/browser.js";

export default {
  testDir: "tests/browser",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: { launchOptions, viewport: { width: 1280, height: 720 }, locale: "en-GB" },
};
