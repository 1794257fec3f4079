// A visitor to the page, who uses its controls and reads the cells from what it saves and shows.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { fromRle, toRle } from "./reference.js";

/** @import { Page } from "@playwright/test" */
/** @import { Board } from "./reference.js" */

export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.canvas = page.locator("canvas");
    this.population = page.locator("#population");
    this.boundary = page.getByRole("combobox", { name: "Boundary" });
    this.message = page.getByRole("alert");
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  radio(name) {
    return this.page.getByRole("radio", { name, exact: true });
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /**
   * Types in a field, and presses Enter.
   * @param {string} label
   * @param {string | number} value
   */
  async enter(label, value) {
    await this.field(label).fill(String(value));
    await this.field(label).press("Enter");
  }

  /** @param {string} text */
  async paste(text) {
    await this.button("Paste…").click();
    await this.field("Pattern text").fill(text);
    await this.button("Open").click();
    await expect(this.message).toContainText("Opened");
  }

  async generation() {
    return Number((await this.page.locator("#generation").innerText()).replaceAll(",", ""));
  }

  /** @param {number} generation */
  async reach(generation) {
    await expect.poll(() => this.generation(), { intervals: [20] }).toBe(generation);
  }

  /** @param {number} generations */
  async waitFor(generations) {
    const goal = (await this.generation()) + generations;
    await expect.poll(() => this.generation(), { intervals: [20] }).toBeGreaterThanOrEqual(goal);
  }

  async pause() {
    await this.button("Pause").click();
    await expect(this.button("Play")).toBeVisible();
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async choose(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.field("Pattern file").setInputFiles(file);
  }

  /** @param {Board} board */
  async open(board) {
    await this.choose("board.rle", toRle(board));
    await expect(this.message).toHaveText("Opened board.rle.");
    await this.button("Dismiss").click();
  }

  /** The board that the page saves. */
  async board() {
    const download = this.page.waitForEvent("download");
    // Chromium allows only ten downloads a second from one page.
    await this.page.waitForTimeout(100);
    await this.button("Save RLE").dispatchEvent("click");
    return fromRle(await readFile(await (await download).path(), "utf8"));
  }

  /**
   * The smallest rectangle of the page that holds every pixel in the colour of a live cell.
   * @param {string} [colour] Another colour, by its name in the style sheet.
   */
  livePixels(colour = "--alive") {
    return this.canvas.evaluate((canvas, colour) => {
      if (!(canvas instanceof HTMLCanvasElement)) throw new TypeError("not a canvas");
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = copy?.getImageData(0, 0, width, height).data ?? [];
      const alive = Number(getComputedStyle(canvas).getPropertyValue(colour).replace("#", "0x"));
      let [left, top, right, bottom] = [width, height, 0, 0];
      for (let at = 0; at < width * height; at++) {
        if (((pixels[4 * at] << 16) | (pixels[4 * at + 1] << 8) | pixels[4 * at + 2]) === alive) {
          const [x, y] = [at % width, Math.floor(at / width)];
          [left, top] = [Math.min(left, x), Math.min(top, y)];
          [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
        }
      }
      const box = canvas.getBoundingClientRect();
      const unit = box.width / width;
      return {
        x: box.x + left * unit,
        y: box.y + top * unit,
        width: (right - left) * unit,
        height: (bottom - top) * unit,
      };
    }, colour);
  }

  /**
   * Finds the board on the screen, from a row of `count` live cells that starts at (`left`, `top`)
   * and is all that lives. Returns the side of a cell, and a function from a cell to its middle.
   * @param {number} left
   * @param {number} top
   * @param {number} count
   */
  async locate(left, top, count) {
    let [side, row] = [0, { x: 0, y: 0, width: 0, height: 0 }];
    await expect(async () => {
      row = await this.livePixels();
      // A grid line takes the last pixel of each cell.
      side = (row.width - row.height) / (count - 1);
      expect(side - row.height).toBeGreaterThanOrEqual(0);
      expect(side - row.height).toBeLessThanOrEqual(1);
    }).toPass({ intervals: [20] });
    /** @type {(x: number, y: number) => [number, number]} */
    const at = (x, y) => [row.x + (x - left + 0.5) * side, row.y + (y - top + 0.5) * side];
    return { side, at };
  }

  /**
   * Waits until a cell has this side, and `cell` is at this point of the page. All that lives must
   * be a row of five cells from (48, 50).
   * @param {number} side
   * @param {[number, number]} cell
   * @param {number[]} point
   */
  async expectView(side, cell, [x, y]) {
    await expect(async () => {
      const view = await this.locate(48, 50, 5);
      const [foundX, foundY] = view.at(...cell);
      expect(view.side).toBeCloseTo(side, 0);
      expect(Math.hypot(foundX - x, foundY - y)).toBeLessThan(3);
    }).toPass({ intervals: [20], timeout: 30_000 });
  }
}

/**
 * Fingers on a touch screen, by the browser's own protocol, so that they can scroll the page.
 * @param {Page} page
 */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  /**
   * @param {(number[][] | number)[]} moments Where each finger is at each moment, or a rest in
   * seconds. The clock is the test's own, so that a slow machine does not turn a swipe into a rest.
   */
  return async (...moments) => {
    let down = 0;
    for (const fingers of [...moments, []]) {
      timestamp += typeof fingers === "number" ? fingers : 0.01;
      if (typeof fingers === "number") continue;
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      const change = fingers.length > down ? "touchStart" : "touchMove";
      const type = fingers.length === 0 ? "touchEnd" : change;
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      down = fingers.length;
    }
  };
}

/** Each test starts on the page, paused, and fails on an uncaught error or an outside request. */
export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ visitor: Visitor }, {}, { page: Page }>} */ ({
    visitor: async ({ page }, use) => {
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        if (!request.url().includes("http://127.0.0.1:")) faults.push(request.url());
      });
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.goto("/");
      await expect(page.locator("#population")).not.toHaveText("0");
      await use(new Visitor(page));
      expect(faults).toEqual([]);
    },
  }),
);
