// Drawing, stamping, panning and zooming, by mouse, keys and touch.

import { expect } from "@playwright/test";
import { boardOf, withPicture } from "./reference.js";
import { test } from "./visitor.js";

/** The row of cells by which each test finds the board on the screen. */
const BOARD = boardOf(100, 100, "OOOOO", 48, 50);

/** @param {import("./visitor.js").Visitor} visitor */
const locate = (visitor) => visitor.locate(48, 50, 5);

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
  await visitor.expectView(2 * side, [50, 55], [x, y]);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 70, y + 20);
  await page.mouse.up({ button: "right" });
  await visitor.radio("Pan").check();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y + 10);
  await page.mouse.up();
  await visitor.expectView(2 * side, [50, 55], [x + 100, y + 30]);
  await visitor.button("Fit the live cells").click();
  await visitor.expectView(side, [50, 55], [x, y]);
  expect(await visitor.board()).toEqual(BOARD);
});

test("the keys pan, zoom, draw and choose the engine", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at, side } = await locate(visitor);
  const [x, y] = at(50, 50);
  await visitor.canvas.focus();
  for (const key of ["+", "ArrowDown"]) await page.keyboard.press(key);
  await visitor.expectView(2 * side, [50, 50], [x, y - 64]);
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

test("after a click, the keys are the board's", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at, side } = await locate(visitor);
  const [x, y] = at(50, 50);
  for (const control of [visitor.radio("Erase"), visitor.radio("sparse"), visitor.field("Speed")]) {
    await control.click();
    await page.keyboard.press("ArrowLeft");
  }
  await visitor.expectView(side, [50, 50], [x + 3 * 64, y]);
  await expect(visitor.radio("Erase")).toBeChecked();

  await visitor.radio("Stamp").click();
  await visitor.field("Pattern to stamp").focus();
  await page.keyboard.press("r");
  await expect(visitor.field("Pattern to stamp")).toHaveValue("glider");

  await visitor.enter("Go to generation", 2);
  await visitor.reach(2);
  await page.keyboard.press(",");
  await visitor.reach(1);
  const speed = Number(await visitor.field("Speed").inputValue());
  await page.keyboard.press("Alt+]");
  await expect(visitor.field("Speed")).toHaveValue(String(speed + 1));
});

test("zoomed out, a brush covers every cell under its pixels", async ({ visitor, page }) => {
  await visitor.open(boardOf(2000, 2000));
  const box = await visitor.canvas.boundingBox();
  const [x, y] = [Math.round((box?.x ?? 0) + 450), Math.round((box?.y ?? 0) + 250)];
  /** @param {number} row */
  async function stroke(row) {
    await page.mouse.move(x, row);
    await page.mouse.down();
    await page.mouse.move(x + 20, row);
    await page.mouse.up();
  }
  await stroke(y);
  const rows = (await visitor.board()).cells.match(/1+/g);
  expect(rows).toEqual(Array(4).fill(rows?.[0]));
  expect(rows?.[0].length).toBeGreaterThan(60);
  await visitor.radio("Erase").check();
  await stroke(y);
  await expect(visitor.population).toHaveText("0");
});

test("the middle button pans, and does not paste the selection", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at, side } = await locate(visitor);
  const [x, y] = at(50, 50);
  const pastes = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    document.addEventListener("paste", () => seen.count++);
    return seen;
  });
  await page.locator("h1").click({ clickCount: 3 });
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(x + 30, y);
  await page.mouse.up({ button: "middle" });
  await visitor.expectView(side, [50, 50], [x + 30, y]);
  expect(await pastes.jsonValue()).toEqual({ count: 0 });
});

test("clicks land on their cell on a screen of another density", async ({ visitor, page }) => {
  await visitor.open(BOARD);
  const { at } = await locate(visitor);
  const session = await page.context().newCDPSession(page);
  const screen = { width: 1280, height: 800, deviceScaleFactor: 2, mobile: false };
  await session.send("Emulation.setDeviceMetricsOverride", screen);
  await expect.poll(() => page.evaluate(() => devicePixelRatio)).toBe(2);
  await page.mouse.click(...at(40, 45));
  expect(await visitor.board()).toEqual(withPicture(BOARD, "O", 40, 45));
});

test("the board stays in sight", async ({ visitor, page }) => {
  const expectInSight = () =>
    expect.poll(async () => (await visitor.livePixels()).width).toBeGreaterThan(0);
  await visitor.open(boardOf(20, 20, "OO/OO", 9, 9));
  await visitor.button("Step forward").click();
  await visitor.field("Width").fill("4000");
  await visitor.enter("Height", 4000);
  for (const [key, width] of [
    [",", "20"],
    [".", "4000"],
    [",", "20"],
  ]) {
    await expect(visitor.field("Width")).not.toHaveValue(width);
    await page.keyboard.press(key);
    await expect(visitor.field("Width")).toHaveValue(width);
    await expectInSight();
  }
  for (let press = 0; press < 30; press++) await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => Math.round((await visitor.livePixels("--dead")).width / 8)).toBe(6);
});

test("a stamp off the board does nothing, and a double click is one stamp", async ({
  visitor,
  page,
}) => {
  const torus = { ...boardOf(20, 20, "OOOOO", 8, 10), wrap: true };
  await visitor.open(torus);
  const { at } = await visitor.locate(8, 10, 5);
  await visitor.radio("Stamp").check();
  await page.mouse.click(...at(-4, 5));
  await page.mouse.dblclick(...at(5, 5));
  expect(await visitor.board()).toEqual(withPicture(torus, ".O./..O/OOO", 4, 4));
  await visitor.button("Undo").click();
  expect(await visitor.board()).toEqual(torus);
});
