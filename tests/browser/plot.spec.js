import { expect, test } from "./page.js";

const count = async (lab) => [(await lab.marks(0)).length, (await lab.marks(1)).length];

test("points are placed, dragged, relabelled, sprayed and erased, and all of it undone", async ({
  lab,
  page,
}) => {
  const first = await lab.numbers(/^Hessian/);
  const { x, y } = await lab.plot.boundingBox();
  await lab.press("Place class 1");
  await lab.click(x + 80, y + 90);
  expect((await lab.marks(1)).at(-1)).toEqual([expect.closeTo(x + 80, -0.3), expect.closeTo(y + 90, -0.3)]);

  const placed = await lab.numbers(/^Hessian/);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + 140, { steps: 5 });
  await lab.settled();
  expect(await lab.numbers(/^Hessian/), "the heatmap follows before the release").not.toEqual(placed);
  await page.mouse.up();

  await lab.click(x + 120, y + 140);
  await lab.press("Change to class 0");
  expect(await count(lab)).toEqual([7, 6]);
  await page.keyboard.press("Escape");
  await lab.press("Spray");
  await lab.drag([x + 300, y + 400], 80, 0);
  expect((await count(lab))[1]).toBeGreaterThan(15);
  await lab.press("Erase");
  await lab.click(x + 120, y + 140);
  expect((await count(lab))[0]).toBe(6);

  await lab.press(...Array(5).fill("Undo"));
  expect(await lab.numbers(/^Hessian/)).toEqual(first);
  await expect(lab.button("Undo")).toBeDisabled();
});

test("panning and zooming move the picture and not the points", async ({ lab }) => {
  const [before, [one, two]] = [await lab.logPosterior(), await lab.marks(0)];
  const { x, y } = await lab.plot.boundingBox();
  await lab.drag([x + 60, y + 60], 30, 20);
  expect((await lab.marks(0))[0]).toEqual([expect.closeTo(one[0] + 30, 0), expect.closeTo(one[1] + 20, 0)]);
  await lab.press("Zoom out");
  const [near, far] = await lab.marks(0);
  expect(far[0] - near[0]).toBeCloseTo((two[0] - one[0]) / 1.4, 0);
  expect(await lab.logPosterior()).toBe(before);
});

test("with Keep fitted, the gradient stays at zero as a point is dragged", async ({ lab, page }) => {
  await page.getByRole("switch", { name: "Keep fitted" }).check();
  await lab.settled();
  const fitted = await lab.numbers("Weights");
  await lab.drag((await lab.marks(0))[0], 150, -150);
  expect(await lab.numbers("Weights")).not.toEqual(fitted);
  for (const entry of await lab.numbers("Gradient")) expect(Math.abs(entry)).toBeLessThan(1e-6);
  await lab.press("Undo");
  expect(await lab.numbers("Weights")).toEqual(fitted);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("fingers place, drag and pinch", async ({ lab, page }) => {
    const { x, y } = await lab.plot.boundingBox();
    const session = await page.context().newCDPSession(page);
    const swipe = async (...frames) => {
      for (const [i, fingers] of [...frames, []].entries()) {
        const type = i === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: fingers.map(([left, top], id) => ({ x: x + left, y: y + top, id })),
        });
        await lab.settled();
      }
    };
    await swipe([[60, 60]]);
    await swipe([[60, 60]], [[90, 60]], [[100, 70]]);
    const [one, ...others] = await lab.marks(0);
    expect(others.at(-1)).toEqual([expect.closeTo(x + 100, -0.3), expect.closeTo(y + 70, -0.3)]);
    await swipe(
      [
        [150, 320],
        [350, 320],
      ],
      [
        [175, 320],
        [325, 320],
      ],
      [
        [200, 320],
        [300, 320],
      ],
    );
    const pinched = await lab.marks(0);
    expect(pinched.at(-1)[1] - pinched[0][1]).toBeCloseTo((others.at(-1)[1] - one[1]) / 2, -0.5);
  });
});
