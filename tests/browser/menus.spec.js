import { expect, test } from "./page.js";

/** How much taller the open menu is than a copy of it that has only its contents to size it. */
const spareHeight = (page) =>
  page.locator(".menu:popover-open").evaluate((menu) => {
    const copy = menu.cloneNode(true);
    copy.removeAttribute("popover");
    const { display, gap, width } = getComputedStyle(menu);
    Object.assign(copy.style, { display, gap, width, position: "fixed", inset: "auto", maxHeight: "none" });
    menu.after(copy);
    const spare = menu.offsetHeight - copy.offsetHeight;
    copy.remove();
    return spare;
  });

test("an open menu is no taller than its contents", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 1000 });
  for (const name of [/^Data:/, /^Model:/, "Share", "Compare", "More"]) {
    await lab.press(name);
    expect(await spareHeight(page), String(name)).toBeLessThanOrEqual(1);
    await lab.closeMenu();
  }
  await lab.tab("Race");
  await lab.press("Many starts");
  for (const starts of [20, 50]) {
    await lab.type("Starts", starts);
    expect(await spareHeight(page), "after typing in it").toBeLessThanOrEqual(1);
  }
});
