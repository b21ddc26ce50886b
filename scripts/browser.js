// Where the tests, the benchmark and the pictures find their browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  join(process.env.PROGRAMFILES ?? "", "Google", "Chrome", "Application", "chrome.exe"),
];

/** With no `executablePath`, Playwright uses a browser of its own. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    onPath("chromium", "chromium-browser", "google-chrome") ??
    USUAL_PLACES.find(existsSync),
  args: ["--disable-background-networking"],
};

export const firefox = process.env.FIREFOX ?? onPath("firefox", "firefox-esr");

/** WebKitGTK's driver, which needs an X server to draw on. */
export const webkit = onPath("Xvfb") && (process.env.WEBKIT_DRIVER ?? onPath("WebKitWebDriver"));

export const pageUrl = new URL("../dist/index.html", import.meta.url).href;
