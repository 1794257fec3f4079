// A visitor's work outlives a reload, a step back and a slow engine.

import { expect } from "@playwright/test";
import { advance, boardOf, soupOf, withPicture } from "./reference.js";
import { test, Visitor } from "./visitor.js";

/** @import { Page } from "@playwright/test" */

const BOARD = boardOf(100, 100, "OOOOO", 48, 50);

/**
 * @param {Page} page
 * @param {RegExp} text
 */
const expectKept = (page, text) =>
  expect.poll(() => page.evaluate(() => localStorage.getItem("life-board") ?? "")).toMatch(text);

test("a drawing is there after a reload, and in a new tab", async ({ visitor, page, context }) => {
  await visitor.open(BOARD);
  const { at } = await visitor.locate(48, 50, 5);
  await page.mouse.click(...at(53, 50));
  await expectKept(page, /6o/);
  await page.reload();
  const tab = new Visitor(await context.newPage());
  await tab.page.goto("/");
  for (const returning of [visitor, tab]) {
    await expect(returning.message).toHaveText("This is your board, as it was last kept.");
    expect(await returning.board()).toEqual(withPicture(BOARD, "O", 53, 50));
  }
});

test("leaving is questioned only for a board too large to keep", async ({ visitor, page }) => {
  const isQuestioned = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.getByRole("button", { name: "Large soup" }).click();
  await visitor.pause();
  expect(await isQuestioned()).toBe(false);
  await visitor.button("New soup").click();
  await expect.poll(isQuestioned).toBe(true);
  await visitor.button("Copy link").click();
  await expect(visitor.message).toContainText("too large for a link");
  await visitor.open(BOARD);
  await expect.poll(isQuestioned).toBe(false);
});

test("a link carries a board, and does not replace the one that was kept", async ({
  visitor,
  page,
  context,
}) => {
  const shared = { ...soupOf(20, 12), rule: "B36/S23", wrap: true, generation: 5 };
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.open(shared);
  await visitor.button("Copy link").click();
  await expect(visitor.message).toHaveText("The link is copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await visitor.open(BOARD);
  await expectKept(page, /P100,100/);

  const tab = new Visitor(await context.newPage());
  for (const follower of [visitor, tab]) {
    await follower.page.goto(link);
    await expect(follower.message).toHaveText("Opened the link.");
    expect(await follower.board()).toEqual(shared);
    await follower.button("Step forward").click();
    await follower.reach(6);
  }
  await expectKept(page, /P100,100/);
  await tab.button("Undo").click();
  expect(await tab.board()).toEqual(BOARD);
  await expect(tab.page).toHaveURL("/");
});

test("a slow engine goes back over what a fast one ran", async ({ visitor, page }) => {
  const board = boardOf(300, 300, "OOO", 5, 5);
  await visitor.open(board);
  await visitor.enter("Go to generation", 1e11);
  await visitor.reach(1e11);
  await visitor.enter("Rule", "HighLife");
  await visitor.enter("Go to generation", 2e11);
  await visitor.reach(2e11);
  await visitor.radio("naive").check();
  await visitor.enter("Go to generation", 1.23e11 + 1);
  await visitor.reach(1.23e11 + 1);
  expect((await visitor.board()).cells).toBe(advance(board, 1).cells);
  await visitor.button("Undo").click();
  await visitor.reach(1e11);
  expect(await visitor.board()).toEqual({ ...board, generation: 1e11 });
  await expect(page.locator("#summary")).not.toContainText("It is using");
  await expect(visitor.radio("naive")).toBeChecked();
});

test("work that does not return is cancelled, and the board is still there", async ({
  visitor,
  page,
}) => {
  await visitor.open(BOARD);
  await expectKept(page, /P100,100/);
  const worker = page.workers().find((worker) => worker.url().endsWith("/worker.js"));
  await worker?.evaluate(() => {
    Blob.prototype.arrayBuffer = () => new Promise(() => {});
  });
  await visitor.choose("endless.rle", "o!");
  await page.locator("#busy").getByRole("button", { name: "Cancel" }).click();
  await expect(visitor.message).toHaveText("This is your board, as it was last kept.");
  expect(await visitor.board()).toEqual(BOARD);
});

test("Undo brings back the later edits that a new one displaced", async ({ visitor }) => {
  const soup = soupOf(40, 30);
  await visitor.open(soup);
  await visitor.enter("Go to generation", 10);
  await visitor.reach(10);
  await visitor.enter("Rule", "HighLife");
  await visitor.button("Step back").click();
  await visitor.reach(9);
  await visitor.boundary.selectOption("Torus");
  await visitor.button("Undo").click();
  await visitor.enter("Go to generation", 20);
  await visitor.reach(20);
  expect(await visitor.board()).toEqual(advance({ ...advance(soup, 10), rule: "B36/S23" }, 10));
});
