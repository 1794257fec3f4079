// Touch, and small screens.

import { expect } from "@playwright/test";
import { boardOf, withPicture } from "./reference.js";
import { fingersOn, test } from "./visitor.js";

const BOARD = boardOf(100, 100, "OOOOO", 48, 50);

test.use({ deviceScaleFactor: 3, hasTouch: true, isMobile: true, colorScheme: "dark" });
test.use({ viewport: { width: 360, height: 740 } });

test("fingers tap, draw, pinch, pan and scroll", async ({ visitor, page }) => {
  const touch = await fingersOn(page);
  await visitor.open(BOARD);
  const before = await visitor.locate(48, 50, 5);
  const [x, y] = before.at(50, 50);
  /** @type {(left: number, right: number, down: number) => number[][]} */
  const pair = (left, right, down) => [left, right].map((across) => [x + across, y + down]);
  // The first finger is already moving when the second lands.
  await touch([[x - 10, y]], [[x - 40, y]], pair(-40, 40, 0), pair(-60, 100, 30));
  await visitor.expectView(2 * before.side, [50, 50], [x + 20, y + 30]);

  const { at } = await visitor.locate(48, 50, 5);
  await touch([at(47, 47)]);
  await touch([at(49, 47)], [at(52, 47)]);
  await touch([at(45, 47)], 0.5, [at(45, 46)], [at(45, 45)], [at(45, 44)]);
  const drawn = withPicture(BOARD, "O/O/O/O.O.OOOO", 45, 44);
  expect(await visitor.board()).toEqual(drawn);

  const top = await page.evaluate(() => scrollY);
  await touch(...[0, 20, 40, 80, 120].map((up) => [[x, y - up]]));
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 50);
  expect(await visitor.board()).toEqual(drawn);
});

test("a stamp shows, and turns, with no cursor", async ({ visitor }) => {
  await visitor.open(boardOf(20, 20));
  await visitor.radio("Stamp").tap();
  const pictures = new Set();
  for (const name of ["Rotate the pattern", "Flip the pattern", "Rotate the pattern"]) {
    await visitor.button(name).tap();
    await expect(async () => {
      const picture = String(await visitor.canvas.screenshot());
      expect(pictures.has(picture)).toBe(false);
      pictures.add(picture);
    }).toPass({ timeout: 30_000 });
  }
});

for (const [width, height] of [
  [320, 568],
  [375, 553],
  [844, 390],
]) {
  test.describe(`at ${width} x ${height}`, () => {
    test.use({ viewport: { width, height } });

    test("the board and its controls are in sight, and none covers another", async ({
      visitor,
      page,
    }, info) => {
      await visitor.radio("Stamp").check();
      await page.screenshot({ path: info.outputPath("page.png") });
      const controls = ":is(button, input, select, canvas):visible";
      for (const control of await page.locator(controls).all()) {
        await expect(control).toHaveAccessibleName(/\w/);
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);

      const boxes = await page
        .locator(`.player ${controls}`)
        .evaluateAll((all) => all.map((control) => control.getBoundingClientRect().toJSON()));
      expect(boxes.length).toBe(17);
      for (const [index, a] of boxes.entries()) {
        expect(a.top >= 0 && a.bottom <= height && a.right <= width && a.width >= 24).toBe(true);
        for (const b of boxes.slice(index + 1)) {
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          expect(Math.min(across, down)).toBeLessThan(1);
        }
      }
      expect((await visitor.canvas.boundingBox())?.height).toBeGreaterThan(0.4 * height);
    });
  });
}
