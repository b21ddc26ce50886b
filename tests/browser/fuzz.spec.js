// Damaged tables, scenes, links and lessons, and a monkey. FUZZ_SECONDS makes each run longer.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { Lab, readPoints } from "../api/engine.js";
import { ods, odsRow, xlsx, xlsxRow } from "../api/workbooks.js";
import { chance, rounds } from "./chance.js";
import { lessons } from "./lessons.js";
import { expect, test } from "./page.js";

test.setTimeout(120_000 + 1000 * Number(process.env.FUZZ_SECONDS ?? 0));

/** Bad input must be refused, never trap. */
function attempt(input, work) {
  try {
    work();
  } catch (error) {
    if (!error.refusal) throw new Error(`${error.message} on ${JSON.stringify(input)}`);
  }
}

const TABLES = [
  'title\nx,y,"class"\n1.5,2,a\n3,NA,b\n-4e2,5,"b, c"\n# note\n',
  "長さ;幅;種\r\n1.200,5;2,5;1\r\n3;4,25;2\r\n",
  "@relation r\n@attribute 'a' real\n@attribute b real\n@attribute c {0,1}\n@data\n1,2.5,0\n3,4.5,1\n",
  "+1 1:0.5 2:3\n-1 2:4 # remark\n",
  '"a" "b" "c"\n"1"  0.5 2 x\n"2"\t1.5 3 y\n',
];

test("tables", () => {
  const { oneOf, damageText, below } = chance(1);
  for (const _ of rounds(10_000)) {
    const bytes = Buffer.from(damageText(oneOf(TABLES)), oneOf(["utf8", "utf8", "latin1", "utf16le"]));
    const columns = below(4) ? undefined : { x1: below(4), x2: oneOf([1, "y"]), label: below(4) };
    let table;
    attempt(bytes.toString("latin1"), () => (table = readPoints(bytes, columns)));
    // Whatever is read is a valid scene.
    if (table) new Lab({ version: 1, ...table, model: { kind: "linear" } }).free();
  }
});

test("workbooks", () => {
  const { oneOf, damageText, below } = chance(6);
  const rows = [
    ["x", "y", "class"],
    [1.5, 2, "a"],
    [3, 4.5, "b"],
  ];
  const [sheet, table] = [rows.map(xlsxRow).join(""), rows.map(odsRow).join("")];
  for (const _ of rounds(2000)) {
    const file = oneOf([() => xlsx({ data: damageText(sheet) }), () => ods(damageText(table))])();
    if (below(4) === 0) file[below(file.length)] = below(256);
    attempt(file.toString("base64"), () => readPoints(file));
  }
});

const saved = JSON.parse(readFileSync(new URL("../saved/version-1.json", import.meta.url)));
const SCENES = [
  saved,
  ...[{ kind: "linear" }, { kind: "polynomial", degree: 3 }, { kind: "network", hidden: 2 }].map((model) => ({
    version: 1,
    points: saved.points.slice(0, 5),
    model,
    alpha: 0.1,
    seed: 2,
    axes: saved.axes,
    optimiser: saved.optimiser,
  })),
];

test("scenes", () => {
  const { oneOf, damageText, damageJson, below } = chance(2);
  const lab = Lab.opening();
  for (const _ of rounds(5000)) {
    const json = below(3)
      ? JSON.stringify(damageJson(below(2) ? damageJson(oneOf(SCENES)) : oneOf(SCENES)))
      : damageText(JSON.stringify(oneOf(SCENES)));
    attempt(json, () => {
      lab.apply({ type: "open", json });
      const { after } = lab.step();
      if (![after, ...lab.gradient(), ...lab.matrix("hessian").values].every(Number.isFinite))
        throw new Error("not finite");
    });
  }
});

/** Nothing on the page is NaN, and its plot is drawn. */
async function expectSound({ page }, what) {
  expect(
    await page.evaluate(() => document.body.innerHTML.match(/.{0,80}(NaN|undefined|Infinity).{0,30}/)?.[0]),
    what,
  ).toBeUndefined();
  await expect(page.locator(".panels"), what).toBeVisible();
  await expect(page.getByRole("status"), what).not.toContainText(/engine stopped|エンジン/);
}

const VIEWS = lessons
  .flatMap(({ screens }) => screens.flatMap(({ view, task }) => [view, task?.view]))
  .filter((view) => view && !view.trial);

test("links", async ({ lab, page }) => {
  const { oneOf, damageText, damageJson, below } = chance(3);
  const pack = (value) => deflateSync(JSON.stringify(value)).toString("base64url");
  const base = {
    camera: { centre: [0, 1], radius: [2, 3] },
    point: 1,
    crop: { size: 9, span: 3, row: 1, column: 2 },
    lines: { basis: 3, network: 15 },
  };
  for (const _ of rounds(40)) {
    const view = damageJson({
      ...base,
      tab: oneOf(["matrices", "derivation", "landscape", "race", "evidence"]),
      ...oneOf(VIEWS),
      ...oneOf(VIEWS),
    });
    const scene = below(3) ? oneOf(SCENES) : damageJson(oneOf(SCENES));
    const fragment = `scene=${pack(scene)}&view=${pack(view)}`;
    await page.evaluate((hash) => (location.hash = hash), below(4) ? fragment : damageText(fragment));
    await lab.settled();
    await expectSound(lab, JSON.stringify({ view, scene }));
  }
});

test("lessons", async ({ lab, page }) => {
  const { oneOf, damageText, damageJson, below } = chance(4);
  for (const _ of rounds(25)) {
    const lesson = oneOf(lessons);
    const screens = [lesson.screens[0], oneOf(lesson.screens)];
    const text = below(6)
      ? JSON.stringify({ ...lesson, screens: damageJson(screens) })
      : damageText(JSON.stringify(lesson));
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    for (const key of ["Escape", "PageDown", "PageDown"])
      await lab.settled().then(() => page.keyboard.press(key));
    await lab.settled();
    await expectSound(lab, text);
  }
});

test("a monkey, while runs are in flight", async ({ lab, page }) => {
  const { oneOf, below } = chance(5);
  const spot = () => [below(1280), 60 + below(600)];
  const CONTROLS = "button:not(:disabled), [type=checkbox], [type=range]";
  const moves = [
    () => page.mouse.click(...spot()),
    async () => {
      await page.mouse.move(...spot());
      await page.mouse.down();
      await page.mouse.move(...spot(), { steps: 4 });
      await page.mouse.up();
    },
    () =>
      page.keyboard.press(
        oneOf([
          "r",
          "r",
          "s",
          "Shift+S",
          "1",
          "1",
          "2",
          "3",
          "4",
          "5",
          "n",
          "c",
          "Delete",
          "Escape",
          "Escape",
          "PageDown",
          "ArrowUp",
          "Control+z",
          "Control+y",
        ]),
      ),
    () =>
      page
        .locator("[role=spinbutton]")
        .last()
        .fill(oneOf(["0", "3", "-1", "0.5", "1e60", "99"]), { timeout: 200 })
        .then(
          () => page.keyboard.press("Enter"),
          () => {},
        ),
    ...Array(4).fill(() =>
      page.evaluate(
        ([selector, n]) => {
          const scope = document.querySelector("dialog[open], :popover-open") ?? document;
          const controls = [...scope.querySelectorAll(selector)].filter(
            (one) => !/Print|Present|日本語|Copy/.test(one.textContent + one.ariaLabel),
          );
          controls[n % controls.length]?.click();
        },
        [CONTROLS, below(1000)],
      ),
    ),
  ];
  const picture = () =>
    page.evaluate(() =>
      [".boundary", ".marks", ".score", ".matrices"]
        .map((part) => document.querySelector(part))
        .map((one) => one?.getAttribute("d") ?? one?.querySelector("path:not(.icon *)")?.getAttribute("d"))
        .concat(document.querySelector(".score").textContent),
    );
  for (const round of rounds(4)) {
    for (let n = 0; n < 80; n++) await oneOf(moves)();
    // Afterwards the controls still answer, and the picture is the one that a fresh page draws.
    for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);
    for (const name of ["Pause", "Cancel", "Leave the lesson", "Show both panels"]) {
      await lab.button(name).evaluateAll((buttons) => buttons[0]?.click());
      // Leaving a lesson brings back the earlier view, in which a panel may be enlarged.
      if (name !== "Pause") await lab.settled();
    }
    await lab.tab("Matrices");
    await lab.press("Step");
    await expectSound(lab, `round ${round}`);
    const [before, scene] = [await picture(), await lab.scene()];
    await lab.open();
    expect([await picture(), await lab.scene()], `round ${round}`).toEqual([before, scene]);
  }
});
