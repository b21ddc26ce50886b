// Whatever stops the page from opening, it says what, in both languages.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pageUrl } from "../../scripts/browser.js";
import { test as base, expect, LabPage } from "./page.js";

const built = readFileSync(new URL(pageUrl), "utf8");

const test = base.extend({
  /** Opens some HTML from a host that sends these headers. */
  visit: async ({ page }, use) => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    let visits = 0;
    await use((html, headers) => {
      server.removeAllListeners("request");
      server.on("request", (_, response) =>
        response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(html),
      );
      return page.goto(`http://127.0.0.1:${server.address().port}/${++visits}`);
    });
    server.close().closeAllConnections();
  },
});

const policy = (text) => ({ "Content-Security-Policy": text });

/** The page, with a script that runs before the page's own policy could forbid it. */
const after = (script) => built.replace("<title>", () => `<script>${script}</script><title>`);

async function expectReason(page, english, japanese) {
  await expect(page.getByRole("alert")).toContainText(english);
  await expect(page.getByRole("alert").locator("[lang=ja]")).toContainText(japanese);
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.locator(".panels")).toBeHidden();
}

async function expectOpen(page) {
  const lab = new LabPage(page);
  await lab.press("Step");
  await expect(lab.status).toContainText("raised");
  await expect(page.getByRole("alert")).toHaveCount(0);
}

test("a host that blocks the loader is told a policy, and that policy is enough", async ({ page, visit }) => {
  await visit(built, policy("default-src 'self'"));
  await expectReason(page, "Content-Security-Policy blocks inline scripts", "インラインスクリプト");
  const [, advice] = (await page.getByRole("alert").locator("p").first().textContent()).split("to allow: ");
  await visit(built, policy(`default-src 'none'; ${advice}`));
  await expectOpen(page);
});

for (const [header, lack] of [
  ["script-src 'unsafe-inline' blob:", "script-src 'wasm-unsafe-eval'"],
  ["script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:", "script-src blob:"],
  ["worker-src 'self'", "worker-src blob:"],
  ["style-src 'self'", "style-src 'unsafe-inline'"],
  ["font-src 'self'", "font-src data:"],
]) {
  test(`a policy without ${lack} is named`, async ({ page, visit }) => {
    await visit(built, policy(header));
    await expectReason(page, `Content-Security-Policy lacks “${lack}”`, `「${lack}」`);
  });
}

test("a policy that only reports stops nothing", async ({ page, visit }) => {
  await visit(built, { "Content-Security-Policy-Report-Only": "default-src 'none'; report-uri /" });
  await expectOpen(page);
});

for (const [script, english, japanese] of [
  ["delete HTMLElement.prototype.showPopover", /needs popover.*Firefox 125/, "popover が必要"],
  [
    "delete Element.prototype.checkVisibility",
    /needs checkVisibility.*Safari 17\.4/,
    "checkVisibility が必要",
  ],
  ["delete self.WebAssembly", "WebAssembly with SIMD", "SIMD 対応"],
  ["delete self.matchMedia", /stopped while starting \(.*matchMedia/, "起動中に停止"],
]) {
  test(`a browser is told what it lacks after: ${script}`, async ({ page, visit }) => {
    await visit(after(script));
    await expectReason(page, english, japanese);
  });
}

test("a file that is cut short or altered says so", async ({ page, visit }) => {
  const inside = (mark) => built.indexOf(mark) + 1000;
  const cut = ["<style>", 'id="packed-page"', 'id="packed-fonts"', 'id="packed-engine"'].map((mark) =>
    built.slice(0, inside(mark)),
  );
  const altered = ['id="packed-page"', 'id="packed-fonts"', 'id="packed-engine"'].flatMap((mark) =>
    ["AAAA", "?"].map(
      (junk) => built.slice(0, inside(mark)) + junk + built.slice(inside(mark) + junk.length),
    ),
  );
  for (const html of [...cut, ...altered]) {
    await visit(html);
    await expectReason(page, "damaged or incomplete", "壊れている");
  }
});

test("a normal start never draws a message", async ({ page, visit }) => {
  const watch = () => {
    window.drawn = [];
    const look = () => {
      for (const notice of document.querySelectorAll("[role=alert]")) drawn.push(notice.checkVisibility());
    };
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  };
  await visit(after(`(${watch})()`));
  await expectOpen(page);
  expect(await page.evaluate(() => [...new Set(drawn)])).toEqual([false]);
});

test.describe(() => {
  test.skip(
    ({ browserName }) => browserName !== "chromium",
    "needs downloads, and a driver that needs no scripts",
  );

  test("with scripts off, the page and its hand-outs say where to open them", async ({ page, visit }) => {
    const lab = new LabPage(page);
    await lab.open();
    const handout = String(await lab.saved("Share", /^This page/));
    for (const html of [built, handout]) {
      await visit(html, policy("sandbox"));
      await expectReason(page, /needs JavaScript.*iPhone or iPad needs a web address/, "iPhone と iPad");
      await visit(html, policy("script-src 'self'"));
      await expectReason(page, "blocks inline scripts", "インラインスクリプト");
      await visit(html);
      await expectOpen(page);
    }
  });
});
