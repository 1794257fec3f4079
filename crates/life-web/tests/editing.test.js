// Drawing, stamping, panning and zooming, by mouse, keys and touch.

import { expect } from "@playwright/test";
import { boardOf, withPicture } from "./reference.js";
import { test } from "./visitor.js";

/** The row of cells by which each test finds the board on the screen. */
const BOARD = boardOf(100, 100, "OOOOO", 48, 50);

/** @param {import("./visitor.js").Visitor} visitor */
const locate = (visitor) => visitor.locate(48, 50, 5);

/**
 * Waits until a cell has this side, and `cell` is at this point of the page.
 * @param {import("./visitor.js").Visitor} visitor
 * @param {number} side
 * @param {[number, number]} cell
 * @param {number[]} point
 */
async function expectView(visitor, side, cell, [x, y]) {
  await expect(async () => {
    const view = await locate(visitor);
    const [foundX, foundY] = view.at(...cell);
    expect(view.side).toBeCloseTo(side, 0);
    expect(Math.hypot(foundX - x, foundY - y)).toBeLessThan(3);
  }).toPass({ intervals: [20], timeout: 30_000 });
}

test("the mouse draws and erases, and a stroke is one undo", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at } = await locate(visitor);
  await page.mouse.move(...at(40, 45));
  await page.mouse.down();
  await page.mouse.move(...at(46, 45));
  await page.mouse.move(...at(46, 47));
  await page.mouse.up();
  const drawn = withPicture(BOARD, "OOOOOOO/......O/......O", 40, 45);
  expect(await visitor.board()).toEqual(drawn);

  await visitor.radio("Erase").check();
  await page.mouse.click(...at(41, 45));
  expect(await visitor.board()).toEqual(withPicture(BOARD, "O.OOOOO/......O/......O", 40, 45));
  await page.keyboard.press("Control+z");
  await visitor.button("Undo").click();
  expect(await visitor.board()).toEqual(BOARD);
  await visitor.button("Redo").click();
  expect(await visitor.board()).toEqual(drawn);
});

test("a pattern is stamped, turned, mirrored, and across a torus's seam", async ({
  visitor,
  page,
}) => {
  let board = { ...boardOf(30, 20, "OOOOO", 12, 10), wrap: true };
  await visitor.open(board);
  const { at } = await visitor.locate(12, 10, 5);
  await visitor.radio("Stamp").check();
  await visitor.field("Pattern to stamp").selectOption("r-pentomino");
  await page.mouse.click(...at(5, 5));
  board = withPicture(board, ".OO/OO./.O.", 4, 4);
  await visitor.button("Rotate the pattern").click();
  await page.mouse.click(...at(20, 5));
  board = withPicture(board, ".O./OOO/..O", 19, 4);
  await visitor.button("Flip the pattern").click();
  await page.mouse.click(...at(29, 15));
  expect(await visitor.board()).toEqual(withPicture(board, ".O./OOO/O..", 28, 14));
});

test("the mouse pans and zooms", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at, side } = await locate(visitor);
  const [x, y] = at(50, 55);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -240);
  await expectView(visitor, 2 * side, [50, 55], [x, y]);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 70, y + 20);
  await page.mouse.up({ button: "right" });
  await visitor.radio("Pan").check();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y + 10);
  await page.mouse.up();
  await expectView(visitor, 2 * side, [50, 55], [x + 100, y + 30]);
  await visitor.button("Fit the live cells").click();
  await expectView(visitor, side, [50, 55], [x, y]);
  expect(await visitor.board()).toEqual(BOARD);
});

test("the keys pan, zoom, draw and choose the engine", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at, side } = await locate(visitor);
  const [x, y] = at(50, 50);
  await visitor.canvas.focus();
  for (const key of ["+", "ArrowDown"]) await page.keyboard.press(key);
  await expectView(visitor, 2 * side, [50, 50], [x, y - 64]);
  for (const key of ["ArrowUp", "-", "Shift+ArrowUp", "Enter", "Shift+ArrowLeft", "Enter", "4"]) {
    await page.keyboard.press(key);
  }
  expect(await visitor.board()).toEqual(withPicture(BOARD, "OO", 49, 49));
  await expect(visitor.radio("sparse")).toBeChecked();
  await page.keyboard.press("Space");
  await visitor.waitFor(1);
});

test("a control keeps its keys if Tab reached it, but not after a click", async ({
  visitor,
  page,
}) => {
  await visitor.radio("Stamp").check();
  await visitor.field("Pattern to stamp").click();
  for (const key of ["ArrowDown", "Enter", "r", "d"]) await page.keyboard.press(key);
  await expect(visitor.radio("Draw")).toBeChecked();
  await expect(visitor.field("Pattern to stamp")).toHaveValue("lwss");

  await visitor.button("New soup").click();
  await page.keyboard.press("Space");
  await expect(visitor.button("Pause")).toBeVisible();
  for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
  await expect(page.locator("#population")).toHaveText("0");
});

test.describe("on a phone, in the dark", () => {
  const viewport = { width: 360, height: 740 };
  test.use({ viewport, deviceScaleFactor: 3, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("fingers tap, draw, pinch and pan", async ({ visitor, page }) => {
    const session = await page.context().newCDPSession(page);
    /** @param {number[][][]} moments Where each finger is, at each moment. */
    async function touch(...moments) {
      for (const [index, fingers] of moments.entries()) {
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        const type = index === 0 ? "touchStart" : "touchMove";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    await visitor.open(BOARD);
    const before = await locate(visitor);
    const [x, y] = before.at(50, 50);
    await touch(
      [
        [x - 40, y],
        [x + 40, y],
      ],
      [
        [x - 60, y + 30],
        [x + 100, y + 30],
      ],
    );
    await expectView(visitor, 2 * before.side, [50, 50], [x + 20, y + 30]);

    const { at } = await locate(visitor);
    await touch([at(47, 47)]);
    await touch([at(49, 47)], [at(52, 47)]);
    expect(await visitor.board()).toEqual(withPicture(BOARD, "O.OOOO", 47, 47));
  });

  test("every control has a name, and fits the screen", async ({ visitor, page }) => {
    await visitor.radio("Stamp").check();
    const controls = await page.locator(":is(button, input, select, canvas):visible").all();
    expect(controls.length).toBeGreaterThan(30);
    for (const control of controls) await expect(control).toHaveAccessibleName(/\w/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
});
