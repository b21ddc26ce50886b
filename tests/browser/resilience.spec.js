import { deflateSync } from "node:zlib";
import { pageUrl } from "../../scripts/browser.js";
import { expect, linkTo, test } from "./page.js";

test("when the worker dies, the page says so and comes back with the scene", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "XOR");
  await lab.press("Step");
  const scene = await lab.scene();
  await page
    .workers()[0]
    .evaluate(() => setTimeout(() => reportError(new WebAssembly.RuntimeError("unreachable"))));
  await expect(lab.status).toContainText("started again with your scene");
  await lab.settled();
  expect(await lab.scene()).toEqual(scene);
  await lab.press("Step");
  await expect(lab.status).toContainText("raised");
});

test("after a second death ln p is still shown, and the rest returns with the next step", async ({
  lab,
  page,
}) => {
  await lab.press("Step");
  const before = await lab.logPosterior();
  for (let deaths = 0; deaths < 2; deaths++) {
    const next = page.waitForEvent("worker");
    await page
      .workers()
      .at(-1)
      .evaluate(() => setTimeout(() => reportError(new WebAssembly.RuntimeError("unreachable"))));
    await next;
    await lab.settled();
  }
  expect(await lab.logPosterior()).toBe(before);
  await lab.press("Step");
  await expect(lab.status).toContainText("Step 2 raised");
  expect(await lab.logPosterior()).toBeGreaterThan(before);
  expect(await lab.numbers(/^Hessian/)).toHaveLength(9);
});

test("a browser that cannot compile the engine gets a message", async ({ page }) => {
  await page.addInitScript(() => {
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) =>
      bytes.byteLength > 1e5 ? Promise.reject(new WebAssembly.CompileError()) : compile(bytes);
  });
  await page.goto(pageUrl);
  await expect(page.getByRole("alert")).toContainText("WebAssembly with SIMD");
});

test("the page's policy allows no request", async ({ page }) => {
  await page.route("**/probe", (route) =>
    route.fulfill({ body: "", headers: { "Access-Control-Allow-Origin": "*" } }),
  );
  await page.goto(pageUrl);
  const blocked = await page.evaluate(async () => {
    const seen = new Promise((resolve) =>
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
    );
    return [
      await fetch("http://localhost/probe").then(
        () => "sent",
        () => "refused",
      ),
      await seen,
    ];
  });
  expect(blocked).toEqual(["refused", "connect-src"]);
});

test("a small link that inflates to 400 MB is refused", async ({ lab }) => {
  const before = await lab.logPosterior();
  await lab.open(`${pageUrl}#scene=${deflateSync(Buffer.alloc(400e6, " ")).toString("base64url")}`);
  await expect(lab.status).toContainText("more than 20 MB");
  expect(await lab.logPosterior()).toBe(before);
});

test("Undo never reaches behind a lesson's screen, and an import ends a lesson", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Moons");
  await lab.press("Lessons", /^3\./);
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.openFile("mine.csv", "1,2.5,a\n2,1.5,b");
  await expect(page.locator(".lesson")).toHaveCount(0);
  await lab.press(/^Data:/, "Earlier work…");
  await expect(page.getByRole("dialog")).toContainText("60 points");
});

test("a link zoomed in past what SVG can draw leaves no error", async ({ lab, page }) => {
  const view = { camera: { centre: [0, 0], radius: [1e-49, 1e-49] } };
  await lab.open(linkTo(await lab.scene(), view));
  await expect(page).toHaveURL(pageUrl);
  await lab.settled();
  await expect(page.locator(".marks path")).toHaveCount(0);
});
