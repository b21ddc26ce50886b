// Controls do what was meant, and no more.

import { pageUrl } from "../../scripts/browser.js";
import { Lab } from "../api/engine.js";
import { expect, linkTo, test } from "./page.js";

const opening = Lab.opening().scene();
const selected = (page) => page.locator(".point-bar > span");

test("a click that closes a menu or deselects adds no point", async ({ lab, page }) => {
  await lab.press("Step", "More");
  await lab.addPoint();
  await expect(page.locator(":popover-open")).toHaveCount(0);
  await lab.click(...(await lab.marks(0))[0]);
  await lab.addPoint();
  await expect(selected(page)).toHaveCount(0);
  await expect(lab.status).toContainText("Step 1 raised");
  await lab.addPoint();
  await expect(lab.status).toContainText("now 13");
});

test("Undo keeps the selection on its point, and gives back what an action took", async ({ lab, page }) => {
  await lab.click(...(await lab.marks(0))[0]);
  await lab.press("Delete");
  await expect(lab.button("Data: 11 points")).toBeVisible();
  await lab.press("Undo");
  await expect(selected(page)).toHaveText("Point 1");
  await expect(lab.button("Data: Two blobs")).toBeVisible();
  await lab.press("Redo");
  await lab.click(...(await lab.marks(1))[2]);
  await expect(selected(page)).toHaveText("Point 5");
  await lab.press("Undo");
  await expect(selected(page)).toHaveText("Point 6");

  await lab.press("Zoom in");
  const marks = await lab.marks(0);
  await lab.choose(/^Data:/, "Spiral");
  await lab.press("Undo");
  expect(await lab.marks(0)).toEqual(marks);
  await expect(selected(page)).toHaveText("Point 6");
  await lab.press("Redo");
  await expect(lab.button("Data: Spiral")).toBeVisible();
});

test("removing a class leaves the brush and the others' looks", async ({ lab, page }) => {
  const fills = () =>
    page.locator(".plot .marks path").evaluateAll((paths) => paths.map((path) => path.getAttribute("fill")));
  await lab.choose(/^Data:/, "Three classes");
  const before = await fills();
  await lab.press("Place class 1");
  await lab.choose("Classes", "Remove class 0");
  await lab.reload();
  expect(await fills()).toEqual(before.slice(1));
  await expect(lab.button("Place class 1")).toHaveAttribute("aria-pressed", "true");
  await lab.press("Undo");
  expect(await fills()).toEqual(before);
  await expect(lab.button("Place class 1")).toHaveAttribute("aria-pressed", "true");
});

test("a cancelled race stays cancelled", async ({ lab, page }) => {
  await lab.choose(/^Data:/, "Spiral");
  await lab.tab("Race");
  await lab.press("Many starts");
  await lab.type("Starts", 5000);
  await lab.button("Start the race").click();
  await lab.press("Cancel");
  await lab.tab("Matrices");
  await lab.tab("Race");
  await lab.reload();
  await expect(page.getByRole("columnheader", { name: "Solved" })).toHaveCount(0);
});

test("a finished table outlives a choice of method, a step and another tab", async ({ lab, page }) => {
  await lab.tab("Race");
  await lab.press("Many starts", "Start the race");
  const table = await page.locator(".results").textContent();
  expect(table).toContain("/ 100");
  await lab.press("Newton", "Step");
  await lab.tab("Matrices");
  await lab.tab("Race");
  await expect(page.locator(".results")).toHaveText(table);
  await lab.type("Prior α", 1);
  await expect(page.locator(".results")).not.toContainText("/ 100");
  await lab.press("Undo");
  await expect(page.locator(".results")).toHaveText(table);
});

test("Kurita's settings end with his experiment", async ({ lab }) => {
  await lab.tab("Race");
  await lab.press("Kurita’s experiment");
  await lab.tab("Matrices");
  await lab.choose(/^Data:/, "Moons");
  expect((await lab.scene()).optimiser).toEqual(opening.optimiser);
});

test("a clicker's Play, blank and arrows do what they do to slides", async ({ lab, page }) => {
  await lab.pick(/^Hessian/, 0.1, 0.1);
  await lab.keys("F5", "F5");
  await expect(page.locator("html")).toHaveAttribute("data-presenting");
  await lab.keys("ArrowRight", "ArrowDown", "ArrowLeft");
  await expect(lab.status).toHaveText("Back at step 1.");
  for (const key of ["b", "."]) {
    await lab.keys(key);
    await expect(page.locator(".blank")).toBeInViewport({ ratio: 1 });
    await lab.keys("PageDown");
    await expect(page.locator(".blank")).toHaveCount(0);
  }
  await expect(lab.status).toHaveText("Back at step 1.");
  await lab.keys("Escape");
  await expect(page.locator("html")).not.toHaveAttribute("data-presenting");
  await lab.keys("Shift+S");
  await expect(lab.status).toHaveText("Back at step 0.");
});

test("numbers can be typed through an input method, or with a comma", async ({ lab, page }) => {
  const [box, session] = [
    page.getByRole("spinbutton", { name: "Prior α" }),
    await page.context().newCDPSession(page),
  ];
  await box.press("ControlOrMeta+a");
  for (const text of ["０", "０．", "０．５"])
    await session.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Process",
    code: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await session.send("Input.insertText", { text: "０．５" });
  await expect(lab.status).toContainText("is now 0.5.");
  await expect(box).toHaveValue("0.5");
  for (const [text, told] of [
    ["0,25", "is now 0.25."],
    ["２。５ｅー３", "is now 0.0025."],
    ["1,500", "“1,500” is not a number"],
  ]) {
    await box.fill(text);
    await box.press("Enter");
    await expect(lab.status).toContainText(told);
  }
  await expect(box).toHaveValue("0.0025");
});

test("a heatmap zooms by how far the wheel went", async ({ lab, page }) => {
  await lab.openScene({ version: 1, points: opening.points, model: { kind: "network", hidden: 40 } });
  await lab.heatmap(/^Hessian/).hover();
  for (let n = 0; n < 15; n++) await page.mouse.wheel(0, -2);
  await expect(page.locator(".under-matrices")).toContainText("151 of 161 weights");
});

test("an embedded plot lets the page scroll, and zooms with Ctrl", async ({ lab, page }) => {
  await page.goto("about:blank");
  await lab.open(`${linkTo(opening)}&embed=plot,controls`);
  const wheel = (ctrlKey) =>
    lab.plot.evaluate(
      (plot, ctrlKey) =>
        plot.dispatchEvent(new WheelEvent("wheel", { deltaY: 100, ctrlKey, cancelable: true })),
      ctrlKey,
    );
  const before = await lab.marks(0);
  expect([await wheel(false), await lab.marks(0)]).toEqual([true, before]);
  expect(await wheel(true)).toBe(false);
  await expect.poll(() => lab.marks(0)).not.toEqual(before);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a swipe on the plot scrolls, unless it begins on a point", async ({ lab, page }) => {
    const session = await page.context().newCDPSession(page);
    const swipeUp = async ([x, y]) => {
      for (const [step, type] of ["touchStart", ...Array(8).fill("touchMove"), "touchEnd"].entries())
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: type === "touchEnd" ? [] : [{ x, y: y - 10 * step }],
        });
      await lab.settled();
    };
    await swipeUp((await lab.marks(0))[0]);
    await expect(lab.status).toContainText("Moved point");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    const { x, y, width, height } = await lab.plot.boundingBox();
    await swipeUp([x + width - 20, y + height - 40]);
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(30);
  });

  test("a link with a panel enlarged still shows both", async ({ lab, page }) => {
    await lab.open(linkTo(opening, { enlarged: "views" }));
    await expect(page).toHaveURL(pageUrl);
    await expect(lab.plot).toBeVisible();
    await expect(page.getByRole("tabpanel")).toBeVisible();
  });
});

test("a link's language lasts through a reload, until the reader changes it", async ({ lab, page }) => {
  await lab.open(`${linkTo(opening)}&lang=ja`);
  await expect(page).toHaveURL(pageUrl);
  await lab.reload();
  await lab.press("English");
  await lab.reload();
  await expect(lab.button("Step")).toBeVisible();
});

test("marks that are not markup stay in a caption", async ({ lab, page }) => {
  const plain = "w* costs $5 or $6, 2*3*4, a * b * c, {{name}} and *";
  const text = `${plain}; \\*kept\\*, *x* and $y$`;
  await lab.openScene({ lesson: 1, title: "Marks", markup: true, screens: [{ text }] });
  await expect(page.locator(".caption-text")).toContainText(`${plain}; *kept*, x and`);
  await expect(page.locator(".caption-text .symbol-italic, .caption-text annotation")).toHaveText(["x", "y"]);
});
