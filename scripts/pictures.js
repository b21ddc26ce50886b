// Takes the README's picture from the built page.

import { chromium } from "@playwright/test";
import { LabPage } from "../tests/browser/page.js";
import { launchOptions } from "./browser.js";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-GB" });
const lab = new LabPage(page);
await lab.open();
await lab.choose(/^Data:/, "XOR");
await lab.press(...Array(6).fill("Step"));
await lab.pick(/^Hessian/, 1.5 / 9, 7.5 / 9);
await page.mouse.move(0, 0);
await page.screenshot({ path: "docs/page.png" });
await browser.close();
