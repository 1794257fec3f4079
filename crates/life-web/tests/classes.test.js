// `Life` and `View`, as a web author uses them without our page.

import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { advance, boardOf, soupOf, toRle, withPicture } from "./reference.js";

/** @import { Page } from "@playwright/test" */
/** @typedef {typeof import("./life_web.js")} Module */

/**
 * Opens a page of the site's origin that has only this HTML.
 * @param {Page} page
 * @param {string} body
 */
async function openPage(page, body) {
  await page.route("/own.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("/own.html");
}

/** @param {Page} page */
async function load(page) {
  await openPage(page, "");
  return page.evaluateHandle(async (address) => {
    /** @type {Module} */
    const module = await import(address);
    await module.default();
    return { Life: module.Life, View: module.View };
  }, "/life_web.js");
}

test("the module is under 400 KB gzipped, and uses SIMD", async ({ request }) => {
  const wasm = await (await request.get("/life_web_bg.wasm")).body();
  const size = gzipSync(wasm).length;
  console.log(`life_web_bg.wasm: ${wasm.length} bytes, ${size} gzipped`);
  expect(size).toBeLessThan(400_000);
  // The linker lists the features that the code was compiled with.
  expect(wasm.subarray(wasm.lastIndexOf("target_features")).includes("simd128")).toBe(true);
});

test("the declared API is the one in api.txt", async ({ request }) => {
  const declarations = await (await request.get("/life_web.d.ts")).text();
  const lines = declarations
    .slice(0, declarations.indexOf("export type InitInput"))
    .replaceAll(/\/\*\*.*?\*\//gs, "")
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("/*"));
  const pinned = await readFile(new URL("api.txt", import.meta.url), "utf8");
  expect(`${lines.join("\n")}\n`).toBe(pinned);
});

test("the example in the manual draws the right cells", async ({ page }) => {
  const manual = await readFile(new URL("../../../docs/web.md", import.meta.url), "utf8");
  await openPage(page, manual.match(/```html\n(.*?)```/s)?.[1] ?? "");
  await expect(page.locator("output")).toHaveText(/Generation \d\d/);
  const { generation, cells } = await page.evaluate(() => {
    const context = document.querySelector("canvas")?.getContext("2d");
    const isAlive = (/** @type {number} */ at) =>
      context?.getImageData(10 * (at % 64) + 4, 10 * Math.floor(at / 64) + 4, 1, 1).data[0] === 0;
    return {
      generation: Number(document.querySelector("output")?.value.match(/\d+/)?.[0]),
      cells: Array.from({ length: 64 * 40 }, (_, at) => Number(isAlive(at))).join(""),
    };
  });
  const start = { ...boardOf(64, 40, ".O...../...O.../OO..OOO", 29, 19), wrap: true };
  expect(cells).toBe(advance(start, generation).cells);
});

test("every engine agrees with the reference, forwards and back", async ({ page }) => {
  const classes = await load(page);
  for (const settings of [{}, { wrap: true, rule: "B36/S23" }, { rule: "B0123/S45" }]) {
    const soup = { ...soupOf(129, 67), ...settings };
    const found = await classes.evaluate(({ Life }, rle) => {
      return Life.engines().map(({ name }) => {
        const life = new Life(0, 0, name);
        life.open(rle);
        // With no time at all, each call still makes progress.
        while (life.generation < 150) life.advance(150 - life.generation, 0);
        const after = life.cells(0, 0, 129, 67).join("");
        life.seek(33);
        return { engine: life.engine === name, after, before: life.cells(0, 0, 129, 67).join("") };
      });
    }, toRle(soup));
    const [before, after] = [33, 150].map((generation) => advance(soup, generation).cells);
    expect(found).toEqual(Array(6).fill({ engine: true, after, before }));
  }
});

test("the period is exact whatever the step, and goes when an edit is replayed", async ({
  page,
}) => {
  const classes = await load(page);
  const board = withPicture(
    boardOf(40, 30, "..O....O../OO.OOOO.OO/..O....O..", 15, 15),
    "OOO",
    2,
    2,
  );
  const found = await classes.evaluate(({ Life }, rle) => {
    const life = new Life(0, 0);
    const periods = [1, 7, 30, 64, 900, 1_000_003].map((step) => {
      life.open(rle);
      for (let calls = 0; calls < 200; calls++) life.advance(step);
      return life.period;
    });
    life.open(rle);
    life.advance(500);
    life.stamp("glider", 30, 4);
    life.seek(0);
    while (life.generation < 499) life.advance(1);
    periods.push(life.period);
    life.advance(2);
    return [...periods, life.period];
  }, toRle(board));
  expect(found).toEqual([...Array(7).fill(30), undefined]);
});

test("undo brings back a board that is too large for the engine", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life }) =>
    [4100, 2 ** 30].map((side) => {
      const life = new Life(side, side);
      life.set(side - 1, side - 1, true);
      life.clear(9, 9);
      life.engine = "naive";
      life.undo();
      return [life.engine, life.population, life.get(side - 1, side - 1)];
    }),
  );
  expect(found).toEqual(Array(2).fill(["auto", 1, true]));
});

test("sparse refuses millions of cells that are spread over a vast board", async ({ page }) => {
  const switching = (await load(page)).evaluate(({ Life }) => {
    const life = new Life(2 ** 30, 2 ** 30, "hashlife");
    life.stamp("gosper-gun", 100, 100);
    life.advance(30_000_000);
    life.engine = "sparse";
  });
  await expect(switching).rejects.toThrow("5000036 live cells are too many for the sparse engine");
});

test("undo leaves sparse only for a board with too much life for it", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life }) => {
    const life = new Life(2 ** 30, 2 ** 30, "hashlife");
    life.stamp("gosper-gun", 100, 100);
    life.advance(1_500_000_000);
    life.clear(8, 8);
    life.engine = "sparse";
    life.set(1, 1, true);
    return [1, 2].map(() => [life.undo(), life.engine, life.population]);
  });
  expect(found).toEqual([
    [true, "sparse", 0],
    [true, "auto", 250_000_036],
  ]);
});

test("a bad number is an Error, and changes nothing", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life, View }) => {
    const [life, view] = [new Life(0, 0), new View(8, 8)];
    life.soup(8, 8, 1);
    const state = () =>
      JSON.stringify([life.toRle(), view.width, view.zoom, view.positionOf(0, 0)]);
    const before = state();
    const never = [Number.NaN, Infinity, -Infinity];
    const notWhole = [...never, 0.5, 1e300, 2 ** 53];
    const notCount = [...notWhole, -1];
    const notSize = [...notCount, 2 ** 31, 2 ** 32, 2 ** 32 + 1];
    /** @type {[number[], (n: number) => unknown][]} */
    const cases = [
      [notSize, (n) => new Life(n, 1)],
      [[2 ** 30], (n) => new Life(n, n, "bitpacked")],
      [[...notSize, 8], (n) => life.get(n, 0)],
      [[...notSize, 8], (n) => life.set(0, n, true)],
      [notWhole, (n) => life.cells(n, 0, 1, 1)],
      [[...notSize, 2 ** 16], (n) => life.cells(0, 0, n, n)],
      [notSize, (n) => life.resize(1, n)],
      [notSize, (n) => life.clear(n, 1)],
      [[...notSize, 2 ** 16], (n) => life.soup(n, n, 1)],
      [[...never, -1, 2], (n) => life.soup(1, 1, 1, n)],
      [notCount, (n) => life.soup(1, 1, n)],
      [notWhole, (n) => life.fill(n, 0, 1, 1, true)],
      [[...notSize, 2 ** 16], (n) => life.fill(0, 0, n, n, true)],
      [never, (n) => life.undo(n)],
      [notWhole, (n) => life.stamp("glider", n, 0)],
      [notWhole, (n) => life.stamp("glider", 0, 0, n)],
      [notCount, (n) => life.advance(n)],
      [never, (n) => life.advance(1, n)],
      [notCount, (n) => life.seek(n)],
      [[2 ** 27 + 1], (n) => life.open("o".repeat(n))],
      [[5], (n) => Reflect.apply(life.open, life, [n])],
      [[...notSize, 2 ** 15], (n) => new View(n, n)],
      [notSize, (n) => view.resize(1, n)],
      [never, (n) => view.zoomAt(n, 0, 0)],
      [never, (n) => view.pan(0, n)],
      [notSize, (n) => view.fit(n, 0, 1, 1)],
      [never, (n) => view.cellAt(n, 0)],
      [notWhole, (n) => view.positionOf(n, 0)],
      [notSize, (n) => view.setColors(0, n, 0, 0)],
    ];
    return cases.flatMap(([numbers, call]) =>
      numbers.flatMap((n) => {
        try {
          call(n);
          return `${call} accepted ${n}`;
        } catch (error) {
          // A panic would be a `RuntimeError`.
          const isSound = error instanceof Error && error.name === "Error" && state() === before;
          return isSound ? [] : `${call} with ${n}: ${error}`;
        }
      }),
    );
  });
  expect(found).toEqual([]);
});

test("anything else in place of a string is an Error", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life }) => {
    const life = new Life(8, 8);
    /** @type {((value: unknown) => unknown)[]} */
    const calls = [
      (engine) => Reflect.construct(Life, [8, 8, engine]),
      (engine) => Object.assign(life, { engine }),
      (rule) => Object.assign(life, { rule }),
      (boundary) => Object.assign(life, { boundary }),
      (name) => Reflect.apply(life.stamp, life, [name, 4, 4]),
    ];
    return [3, true, Life.patterns()[0]].map((value) =>
      calls.map((call) => {
        try {
          return call(value);
        } catch (error) {
          return String(error);
        }
      }),
    );
  });
  const names = ["engine", "engine", "rule", "boundary", "name"];
  expect(found).toEqual(Array(3).fill(names.map((name) => `Error: ${name} must be a string`)));
});

test("a soup is half alive unless told, and a file may have no name", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life }) => {
    const life = new Life(0, 0);
    const soups = [undefined, 0.5, 0.1].map((density) => {
      life.soup(16, 16, 7, density);
      return life.toRle();
    });
    return { soups, opened: [life.open("3o!"), life.open("#N Blinker\n3o!")] };
  });
  expect(found.soups[0]).toBe(found.soups[1]);
  expect(found.soups[0]).not.toBe(found.soups[2]);
  expect(found.opened.map(({ name }) => name)).toEqual([undefined, "Blinker"]);
});

test("every engine that takes the plane is exact on it, and B0 gets a board", async ({ page }) => {
  const found = await (await load(page)).evaluate(({ Life }) => {
    const runs = Life.engines().map(({ name }) => {
      const life = new Life(0, 0, name);
      life.open("#CXRLE Pos=-1000000000,1000000000\nx = 3, y = 3\nb2o$2o$bo!");
      life.advance(1103);
      return `${life.engine} ${life.population} ${life.toRle().match(/Pos=\S+/)}`;
    });
    const life = new Life(0, 0);
    const { warnings } = life.open("x = 1, y = 1, rule = B03/S23\no!");
    return [...runs, life.boundary, life.width, warnings.at(-1)];
  });
  const names = ["auto", "auto", "auto", "sparse", "hashlife", "auto"];
  const runs = names.map((name) => `${name} 116 Pos=-1000000240,999999742`);
  expect(found).toEqual([...runs, "dead", 513, expect.stringContaining("needs a bounded board")]);
});

test("extreme files and views open, or are refused in words", async ({ page }) => {
  // A square of 2²⁸ cells a side, tiled with blocks, in a few hundred bytes.
  const nodes = Array.from({ length: 25 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  const files = {
    tiled: `[M2]\n$.**$.**$\n${nodes.join("\n")}\n`,
    apart: "#Life 1.06\n0 0\n500000000 500000000\n",
    farApart: "#Life 1.06\n0 0\n5000000000 0\n",
    wide: "x = 1073741824, y = 1\n1073741824o!",
    late: "#CXRLE Gen=18446744073709551615\nx = 1, y = 1\no!",
    flat: "x = 0, y = 0\n!",
  };
  const found = await (await load(page)).evaluate(({ Life, View }, files) => {
    const context = new OffscreenCanvas(64, 64).getContext("2d");
    if (!context) throw new Error("no context");
    return Object.values(files).map((file) => {
      const [life, view] = [new Life(1, 1, "naive"), new View(64, 64)];
      try {
        life.open(file);
        view.fit(0, 0, life.width, life.height);
        view.draw(life, context);
        for (const far of [1e300, 1e-300, -1e300]) {
          view.zoomAt(far, far, far);
          view.pan(far, -far);
          view.draw(life, context);
        }
        return `${life.population} cells, ${life.toRle().at(-2)}`;
      } catch (error) {
        return String(error);
      }
    });
  }, files);
  expect(found).toEqual([
    expect.stringContaining(`Error: ${2 ** 52} live cells are too many to save`),
    "2 cells, !",
    expect.stringContaining("Error: a 5000000001 x 1 board is too large"),
    expect.stringContaining("Error: 1073741824 live cells are too many to open"),
    expect.stringContaining("Error: the file's generation"),
    "0 cells, !",
  ]);
});
