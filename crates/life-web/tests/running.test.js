// Playing, stepping, engines, settings and settling.

import { expect } from "@playwright/test";
import { advance, boardOf, soupOf, withPicture } from "./reference.js";
import { test, Visitor } from "./visitor.js";

const ENGINES = ["naive", "u64", "bitpacked", "sparse", "hashlife", "auto"];

test("it starts on a running soup, with a rate for each engine", async ({ page }) => {
  const visitor = new Visitor(page);
  await page.goto("/");
  await visitor.waitFor(5);
  for (const name of ENGINES) {
    await expect(visitor.radio(name)).toHaveAccessibleDescription(/^[\d.]+[KMBT]? gen\/s$/);
  }
  await visitor.pause();
  await expect(visitor.button("Undo")).toBeDisabled();
  const reached = await visitor.board();
  expect(reached.cells).toContain("1");
  await visitor.enter("Go to generation", 0);
  await visitor.reach(0);
  await expect(visitor.button("Step back")).toBeDisabled();
  expect(reached).toEqual(advance(await visitor.board(), reached.generation));
});

test("the engine changes while it runs, and the cells do not", async ({ visitor, page }) => {
  const soup = { ...soupOf(131, 70), wrap: true };
  await visitor.open(soup);
  await visitor.field("Speed").press("ArrowRight");
  await expect(page.locator("#speed-text")).toHaveText("60 gen/s");
  await visitor.button("Play").click();
  for (const name of ENGINES) {
    await visitor.radio(name).check();
    const summary = await visitor.radio(name).getAttribute("title");
    await expect(page.locator("#summary")).toContainText(summary ?? "no summary");
    await visitor.waitFor(5);
  }
  await visitor.pause();
  const reached = await visitor.board();
  expect(reached).toEqual(advance(soup, reached.generation));
  const population = reached.cells.replaceAll("0", "").length;
  await expect(page.locator("#population")).toHaveText(population.toLocaleString("en"));
});

test("it steps both ways, and goes to a generation", async ({ visitor, page }) => {
  const soup = soupOf(70, 50);
  await visitor.open(soup);
  await visitor.button("Step forward").click();
  await visitor.reach(1);
  expect(await visitor.board()).toEqual(advance(soup, 1));
  await visitor.enter("Go to generation", 300);
  await visitor.reach(300);
  await visitor.button("Step back").click();
  for (const key of ",,,.") await page.keyboard.press(key);
  await visitor.reach(297);
  expect(await visitor.board()).toEqual(advance(soup, 297));
});

test("rule, boundary and size change in mid-run, and can be undone", async ({ visitor }) => {
  const soup = { ...soupOf(40, 30), generation: 7 };
  await visitor.open(soup);
  await visitor.enter("Rule", "HighLife");
  await expect(visitor.field("Rule")).toHaveValue("B36/S23");
  await visitor.boundary.selectOption("Torus");
  await visitor.enter("Go to generation", 27);
  await visitor.reach(27);
  const before = advance({ ...soup, rule: "B36/S23", wrap: true }, 20);
  expect(await visitor.board()).toEqual(before);

  await visitor.field("Width").fill("44");
  await visitor.enter("Height", 26);
  const rows = before.cells.match(/.{40}/g) ?? [];
  const cells = rows
    .slice(2, 28)
    .map((row) => `00${row}00`)
    .join("");
  expect(await visitor.board()).toEqual({ ...before, width: 44, height: 26, cells });
  const lost = before.cells.replaceAll("0", "").length - cells.replaceAll("0", "").length;
  await expect(visitor.message).toContainText(`Live cells cut off: ${lost}.`);
  await expect(visitor.page.locator("#notice")).toHaveClass("warning");
  await visitor.button("Undo").click();
  expect(await visitor.board()).toEqual(before);
  await expect(visitor.field("Width")).toHaveValue("40");
});

test("a new soup has the size and density that are typed, and Clear empties it", async ({
  visitor,
}) => {
  await visitor.open(boardOf(30, 100));
  await expect(visitor.field("Width")).toHaveValue("30");
  await visitor.field("Width").fill("200");
  await visitor.enter("Density, %", 10);
  const { cells, width } = await visitor.board();
  expect(width).toBe(200);
  expect(cells.replaceAll("0", "").length / cells.length).toBeCloseTo(0.1, 1);
  await visitor.button("Play").click();
  await visitor.button("Clear").click();
  await expect(visitor.button("Play")).toBeVisible();
  expect((await visitor.board()).cells).toBe(boardOf(200, 100).cells);
});

test("a bad setting gets a message, and the board stays", async ({ visitor }) => {
  const soup = soupOf(40, 30);
  await visitor.open(soup);
  await visitor.radio("naive").check();
  for (const [label, value, message] of [
    ["Width", "0", "at least 1"],
    ["Width", "-1", "width must be a whole number"],
    ["Width", "", "width must be a whole number"],
    ["Width", "1000000", "the naive engine has room for 4096 x 4096"],
    ["Density, %", "200", "from 0 to 100%"],
    ["Go to generation", "0.5", "must be a whole number"],
  ]) {
    await visitor.enter(label, value);
    await expect(visitor.message).toContainText(message);
  }
  expect(await visitor.board()).toEqual(soup);
  await visitor.button("Step forward").click();
  await expect(visitor.message).toBeEmpty();
});

test("nothing runs while the rule is bad", async ({ visitor, page }) => {
  const soup = soupOf(40, 30);
  await visitor.open(soup);
  await visitor.field("Go to generation").fill("9");
  await visitor.field("Width").fill("50");
  await visitor.field("Rule").fill("B9/S23");
  for (const name of ["Go", "New soup", "Resize", "Clear", "Play", "Step forward"]) {
    await visitor.button(name).click({ delay: 100 });
    expect(await visitor.board(), name).toEqual(soup);
    await expect(visitor.message).toContainText("B9/S23");
  }
  await visitor.field("Rule").fill("HighLife");
  await visitor.button("Go").click();
  await visitor.reach(9);
  await expect(visitor.message).toBeEmpty();
  expect(await visitor.board()).toEqual(advance({ ...soup, rule: "B36/S23" }, 9));

  await visitor.enter("Rule", "nonsense");
  await expect(visitor.field("Rule")).toHaveAttribute("aria-invalid", "true");
  await page.keyboard.press("Escape");
  await expect(visitor.field("Rule")).toHaveValue("B36/S23");
});

test("a pattern with no board runs on the plane", async ({ visitor, page }) => {
  await visitor.paste("x = 7, y = 3, rule = B3/S23\nbo5b$3bo3b$2o2b3o!");
  await expect(visitor.boundary).toHaveValue("plane");
  await visitor.enter("Go to generation", 5206);
  await visitor.reach(5206);
  await expect(visitor.population).toHaveText("633");

  await page.getByRole("button", { name: "Acorn" }).click();
  await visitor.enter("Go to generation", 105_206);
  await visitor.reach(105_206);
  await expect(visitor.population).toHaveText("633");
});

test("the board goes to the plane and back, and Undo follows it", async ({ visitor, page }) => {
  const torus = { ...boardOf(8, 8, ".O./..O/OOO", 2, 2), wrap: true };
  await visitor.open(torus);
  await visitor.boundary.selectOption("Open plane");
  await visitor.enter("Go to generation", 4000);
  await visitor.reach(4000);
  const glider = { ...boardOf(3, 3, ".O./..O/OOO"), generation: 4000, isPlane: true };
  expect(await visitor.board()).toEqual(glider);
  await expect(page.locator("#settled")).toBeEmpty();

  await visitor.enter("Rule", "B03/S23");
  await expect(visitor.message).toContainText("needs a bounded board");
  await page.keyboard.press("Escape");
  await visitor.enter("Rule", "B03/S23");
  await visitor.boundary.selectOption("Torus");
  await expect(visitor.message).toBeEmpty();
  await expect(visitor.field("Width")).toHaveValue("515");
  await expect(visitor.field("Rule")).toHaveValue("B03/S23");
  for (const _ of ["rule", "boundary"]) await visitor.button("Undo").click();
  await expect(visitor.boundary).toHaveValue("plane");
  await visitor.enter("Go to generation", 1e12);
  await expect(visitor.message).toContainText("life reached the edge");

  await visitor.button("Compare on a bounded board").click();
  await expect(visitor.radio("naive")).toHaveAccessibleDescription(/gen\/s/);
  expect((await visitor.board()).cells.length).toBe(515 * 515);
  await visitor.button("Undo").click();
  await expect(visitor.boundary).toHaveValue("plane");
  await expect(visitor.radio("naive")).toHaveAccessibleDescription(/bounded only/);
  await visitor.button("Undo").click();
  await expect(visitor.boundary).toHaveValue("wrap");
  expect(await visitor.board()).toEqual(torus);
});

test("a lost connection is named, and no rate is awaited for ever", async ({ visitor, page }) => {
  const context = page.context();
  for (const lost of ["**/*.wasm", "**/measure.js"]) {
    await context.route(lost, (route) => route.abort());
    await visitor.button("Measure again").click();
    await expect(visitor.radio("auto")).toHaveAccessibleDescription(/no figure/);
    await context.unroute(lost);
  }
  for (const lost of ["**/*.wasm", "**/worker.js", "**/tools.js"]) {
    await context.route(lost, (route) => route.abort());
    await page.reload();
    await expect(visitor.message).toHaveText(/^The page could not be loaded/);
    await context.unroute(lost);
  }
});

test("an engine that cannot hold the board is not used", async ({ visitor, page }) => {
  await visitor.radio("bitpacked").check();
  await page.getByRole("button", { name: "Glider gun" }).click();
  await expect(visitor.radio("auto")).toBeChecked();
  await expect(visitor.message).toContainText("The engine is now auto");
  await expect(visitor.radio("naive")).toHaveAccessibleDescription(/bounded only/);
  await visitor.radio("naive").click();
  await expect(visitor.message).toContainText("needs a bounded board");
  await expect(visitor.radio("auto")).toBeChecked();

  // The gun has 36 cells, and adds a glider of 5 every 30 generations.
  await visitor.radio("hashlife").check();
  await expect(visitor.message).toBeEmpty();
  await visitor.enter("Go to generation", 300_000);
  await visitor.reach(300_000);
  await expect(page.locator("#population")).toHaveText("50,036");
});

test("it says when the board has settled, and its period", async ({ visitor, page }) => {
  const settled = page.locator("#settled");
  await visitor.field("Speed").press("End");
  await visitor.button("Play").click();
  const pentadecathlon = boardOf(40, 30, "..O....O../OO.OOOO.OO/..O....O..", 15, 15);
  await visitor.open(withPicture(pentadecathlon, "OOO", 2, 2));
  await expect(settled).toHaveText("Settled: period 30");
  await visitor.open({ ...boardOf(16, 16, ".O./..O/OOO"), wrap: true });
  await expect(settled).toHaveText("Settled: period 64");
  await visitor.open(boardOf(9, 9, "OO/O.", 3, 3));
  await expect(settled).toHaveText("Settled: still, period 1");
  await visitor.pause();
  await visitor.open(soupOf(40, 30));
  await expect(settled).toBeEmpty();
});

test("work that would take years can be paused, and handed to another engine", async ({
  visitor,
}) => {
  const board = boardOf(1024, 1024, "OOO", 500, 500);
  await visitor.open(board);
  await visitor.radio("naive").check();
  await visitor.enter("Go to generation", 1e12 + 1);
  await visitor.waitFor(2);
  await visitor.pause();
  const reached = await visitor.board();
  expect(reached.cells).toBe(advance(board, reached.generation % 2).cells);

  await visitor.button("Go").click();
  await visitor.waitFor(2);
  await visitor.radio("hashlife").check();
  await visitor.reach(1e12 + 1);
  expect((await visitor.board()).cells).toBe(advance(board, 1).cells);
});
