// A table on its way in: what is shown of it, and what one click changes.

import { readFileSync } from "node:fs";
import AxeSource from "axe-core";
import { xlsx } from "../api/workbooks.js";
import { another, expect, test } from "./page.js";
import { untidyText } from "./untidy.js";

const fixture = (name) => readFileSync(new URL(`../tables/${name}`, import.meta.url));
const open = (lab, name) => lab.openFile(name, fixture(name));
const classesShown = (lab) => lab.page.locator(".outcome li").allTextContents();

async function tick(lab, name) {
  await lab.page.getByLabel(name, { exact: true }).click();
  await lab.settled();
}

async function select(lab, name, label) {
  await lab.page.getByRole("combobox", { name }).selectOption({ label });
  await lab.settled();
}

test("a clean file needs no question", async ({ lab, page }) => {
  await open(lab, "total_row_numeric_labels.csv");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(lab.status).toContainText(/Read 6 points in 2 classes.*Left out a summary: line 8/);
  await lab.press("How it was read…");
  await expect(page.getByRole("dialog")).toContainText("The reading of total_row_numeric_labels.csv");
});

test("reopened and left as it was, a reading changes nothing; changed, it can be undone", async ({
  lab,
  page,
}) => {
  await open(lab, "total_row_numeric_labels.csv");
  await lab.press("Step");
  const before = await lab.scene();
  await lab.reload();
  await lab.press(/^Data:/, "How it was read…");
  await expect(page.locator(".role-summary")).toContainText("Total");
  expect(await classesShown(lab)).toEqual(["0 3 points", "1 3 points"]);
  await lab.press("Read the points");
  expect(await lab.scene()).toEqual(before);
  await lab.press(/^Data:/, "How it was read…");
  await tick(lab, "Use line 2");
  await lab.press("Read the points");
  expect((await lab.scene()).points).toEqual(before.points.slice(1));
  await lab.press(/^Data:/, "How it was read…");
  await expect(page.getByLabel("Use line 2")).not.toBeChecked();
  await lab.press("Close", "Undo");
  expect(await lab.scene()).toEqual(before);
});

test("another tab can reopen the reading, and a preset has none", async ({ lab, context }) => {
  await open(lab, "date_col.csv");
  const other = await another(context);
  await other.press(/^Data:/, "How it was read…");
  await expect(other.page.getByRole("dialog")).toContainText("2024-03-01");
  await lab.press(/^Data:/, "XOR");
  await expect(lab.button("How it was read…")).toHaveCount(0);
});

test("a column that is chosen for a second use trades places", async ({ lab, page }) => {
  const before = await lab.scene();
  await open(lab, "label_first_binary_last.csv");
  await expect(page.getByRole("dialog")).toContainText("Other columns could serve too");
  await lab.press("Close");
  expect(await lab.scene()).toEqual(before);
  await open(lab, "label_first_binary_last.csv");
  await tick(lab, "Class: survived");
  await expect(page.getByLabel("Across: male")).toBeChecked();
  await lab.press("Read the points");
  expect((await lab.scene()).axes.map((axis) => axis.name)).toEqual(["male", "age"]);
});

test("unreadable rows are marked, and one click leaves them out", async ({ lab, page }) => {
  await open(lab, "first_row_lt.csv");
  await expect(page.locator("tr.unreadable")).toContainText("<0.1");
  await expect(lab.button("Read the points")).toBeDisabled();
  await lab.press("Leave out the 1 unreadable row", "Read the points");
  await expect(lab.status).toContainText("Read 6 points");
});

test("the header, the decimal mark, the encoding and the sheet each take one choice", async ({
  lab,
  page,
}) => {
  await lab.openFile("a.csv", "0,1,2\n3,4,0\n5,6,1\n7,8,2");
  await expect(page.getByRole("dialog")).toContainText("Is line 1, “0 1 2”, the header?");
  await tick(lab, "Line 1 is the header");
  expect(await classesShown(lab)).toEqual(["0 1 point", "1 1 point", "2 2 points"]);
  await tick(lab, "Line 4 is the header");
  await expect(page.getByRole("alert")).toContainText("cannot be read that way");
  await expect(page.getByLabel("Line 4 is the header")).not.toBeChecked();
  await lab.press("Close");

  await lab.openFile("b.csv", "age;pay;owns\n30;52,000;no\n40;61,500;yes");
  await expect(page.locator(".outcome")).toContainText("pay: 52 to 61.5");
  await select(lab, "Decimal mark", "point (1.5)");
  await expect(page.locator(".outcome")).toContainText("pay: 52000 to 61500");
  await lab.press("Close");

  await open(lab, "gbk_shi_fou.csv");
  await lab.press("How it was read…");
  await select(lab, "Encoding", "GBK (简体中文)");
  expect(await classesShown(lab)).toEqual(["否 3 points", "是 3 points"]);
  await lab.press("Close");

  const table = (label) => [
    ["x", "y", "class"],
    [1.5, 2, label],
    [3, 4.5, "<b>*z*</b>"],
  ];
  await lab.openFile("c.xlsx", xlsx({ train: table("a"), test: table("b") }));
  await select(lab, "Sheet", "test");
  await lab.press("Read the points");
  expect((await lab.scene()).classes).toEqual(["<b>*z*</b>", "b"]);
});

test("a page in Japanese reads a short Shift_JIS file", async ({ lab }) => {
  await lab.press("日本語");
  await open(lab, "cp932_maru_batsu.csv");
  await lab.press("English");
  expect((await lab.scene()).classes).toEqual(["×", "○"]);
});

test("another format is named, and changes nothing", async ({ lab }) => {
  for (const [name, message] of [
    ["matlab.mat", /MATLAB.*writematrix.*Nothing was changed/],
    ["json.json", /JSON.*to_csv.*Nothing was changed/],
  ]) {
    await open(lab, name);
    await expect(lab.status).toContainText(message);
  }
});

test("a long table shows its ends and its odd rows, tidily at any width", async ({ lab, page }) => {
  const rows = Array.from(
    { length: 5000 },
    (_, n) => `${n},${Math.sin(n)},${n === 2500 ? "oops" : n / 7},${n % 3},k${n % 2}`,
  );
  await lab.openFile("long.csv", `id,a,b,c,kind\n${rows.join("\n")}`);
  await expect(page.locator("tr.unreadable")).toBeInViewport();
  await lab.press(/^Leave out/);
  await page.evaluate(AxeSource.source);
  expect(await page.evaluate(async () => (await axe.run("dialog")).violations.map(({ id }) => id))).toEqual(
    [],
  );
  await page.locator("dialog .scroller").evaluate((box) => box.scrollTo(0, 0));
  for (const width of [1280, 768, 360]) {
    await page.setViewportSize({ width, height: 720 });
    await lab.settled();
    expect(await page.evaluate(untidyText)).toEqual([]);
    await expect(lab.button("Read the points")).toBeInViewport();
  }
});

test("merged labels are filled down, a second table is left out, and any row can be reached", async ({
  lab,
  page,
}) => {
  await lab.openFile("a.csv", "x,y,class\n1,2,a\n3,4,\n5,6,b\n7,8,\n\nBy group,,\nx,y,class\n2,3,a\n");
  expect(await classesShown(lab)).toEqual(["a 2 points", "b 2 points"]);
  await tick(lab, "An empty class is the one above");
  await lab.press("No, read on");
  expect(await classesShown(lab)).toEqual(["a 2 points", "b 1 point"]);
  await expect(lab.button("Read the points")).toBeFocused();
  await lab.press("Close");
  await lab.openFile(
    "b.csv",
    Array.from({ length: 600 }, (_, n) => `${n / 7},${n % 50},k${n % 2}`).join("\n"),
  );
  await lab.press("How it was read…", /^Show more/);
  await tick(lab, "Use line 300");
  await expect(page.locator(".outcome")).toContainText("299 points");
});

test("a held-out file's columns are matched by name, or shown", async ({ lab, page }) => {
  await lab.openFile("a.csv", "x,y,g\n160,55,A\n170,62,B\n165,50,A\n");
  await lab.tab("Evidence");
  await lab.press("Choose a model");
  const holdOut = async (text) => {
    await lab.press(/old out|held out/);
    await page
      .getByLabel(/second file/)
      .setInputFiles({ name: "b.csv", mimeType: "", buffer: Buffer.from(text) });
  };
  await holdOut("y,x,g\n56,161,A\n63,NA,B\n");
  await expect(lab.status).toContainText(/held out.*Skipped 1 row/);
  expect((await lab.scene()).heldOut).toEqual([[161, 56, 0]]);
  await holdOut("x,z,g\n161,5,A\n171,6,B\n");
  await expect(page.getByRole("dialog")).toContainText("The reading of b.csv");
});
