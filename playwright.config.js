import { firefox, launchOptions, webkit } from "./scripts/browser.js";
import { webkitPage } from "./tests/browser/webkit/page.js";

const mainPaths = {
  testMatch: /(stepping|plot|explaining|comparing|evidence|saved|reloading|menus|opening)\.spec/,
  grepInvert: /on a phone/,
};

// An installed Firefox is driven over WebDriver BiDi, which has no touch. Playwright is held at
// 1.64 because later ones send it a command that Firefox ESR does not know.
const inFirefox = {
  name: "firefox",
  ...mainPaths,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: firefox } },
};

const inWebKit = { name: "webkit", ...mainPaths, use: { browserName: "webkit", drivenPage: webkitPage } };

export default {
  testDir: "tests/browser",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1280, height: 720 }, locale: "en-GB" },
  projects: [
    { name: "chromium", use: { launchOptions } },
    ...(firefox ? [inFirefox] : []),
    ...(webkit ? [inWebKit] : []),
  ],
};
