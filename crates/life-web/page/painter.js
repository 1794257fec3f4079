// What is in view, and drawing it. It runs in the worker. Lengths are in the canvas's pixels.

import { Life, View } from "./life_web.js";

/** @typedef {{ name: string, turns: number, flip: boolean }} Stamp */
/** @typedef {{ x: number, y: number }} Point */

/** The most CSS pixels to a cell: when fitting, and when zooming. */
const CLOSEST_FIT = 12;
const CLOSEST = 96;

/** This many CSS pixels of the board always stay in view. */
const IN_SIGHT = 48;

class Painter {
  /** @type {View | undefined} */
  #view;
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  context = null;
  /** Canvas pixels to a CSS pixel. */
  scale = 1;
  /** Whether the canvas is out of date. */
  isStale = true;
  /** Where the tool's preview is drawn. @type {Point | undefined} */
  cursor;
  /** The cells of the stamp, from the one under the cursor. @type {Point[] | undefined} */
  #stamp;
  /** The size of the board when the view was last fitted to it. */
  #fitted = "";

  get view() {
    this.#view ??= new View(0, 0);
    return this.#view;
  }

  get middle() {
    return { x: this.view.width / 2, y: this.view.height / 2 };
  }

  /**
   * Keeps the same cell in the middle, at the same size on the screen.
   * @param {number} width
   * @param {number} height
   * @param {number} scale
   */
  resize(width, height, scale) {
    const { view } = this;
    view.resize(width, height);
    view.zoomAt((view.zoom * scale) / this.scale, this.middle.x, this.middle.y);
    this.scale = scale;
  }

  /**
   * @param {Life} life
   * @param {number} factor
   * @param {Point} at
   */
  zoomBy(life, factor, at) {
    const { view } = this;
    const wholeBoard = Math.min(view.width / life.width, view.height / life.height, 1);
    const farthest = Math.min(wholeBoard / 4, view.zoom);
    view.zoomAt(Math.max(farthest, Math.min(view.zoom * factor, CLOSEST * this.scale)), at.x, at.y);
  }

  /**
   * Shows the live cells, or the board if there are none.
   * @param {Life} life
   * @param {number} [room] How many times as wide as they are the view is, if the board allows.
   */
  fit(life, room = 1) {
    const { view } = this;
    const middle = { left: life.width / 2 - 8, top: life.height / 2 - 8, width: 16, height: 16 };
    const live = life.boundingBox() ?? (life.boundary === "plane" ? middle : undefined);
    this.#fitted = `${life.width} x ${life.height}`;
    view.fit(0, 0, life.width, life.height);
    let { zoom } = view;
    if (live && room * live.width < life.width && room * live.height < life.height) {
      view.fit(live.left, live.top, live.width, live.height);
      zoom = Math.max(zoom, Math.min(view.zoom / room, CLOSEST_FIT * this.scale));
    }
    // Cells look even only if each takes the same number of pixels.
    view.zoomAt(zoom >= 2 ? Math.floor(zoom) : zoom, this.middle.x, this.middle.y);
  }

  /**
   * Follows a change of size, and brings back a board that has been panned away.
   * @param {Life} life
   */
  #keepInSight(life) {
    const { view } = this;
    if (this.#fitted !== `${life.width} x ${life.height}`) this.fit(life, 3);
    const [start, end] = [view.positionOf(0, 0), view.positionOf(life.width, life.height)];
    /** @type {(start: number, end: number, length: number) => number} */
    const shift = (start, end, length) => {
      const least = Math.min(IN_SIGHT * this.scale, end - start, length);
      return Math.max(0, least - end) - Math.max(0, start + least - length);
    };
    view.pan(shift(start.x, end.x, view.width), shift(start.y, end.y, view.height));
  }

  /**
   * The cells that a brush covers: one, or when zoomed out the whole square that its pixel shows.
   * @param {Point} at
   */
  squareAt(at) {
    const side = 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(this.scale, 1) / this.view.zoom)));
    const { x, y } = this.view.cellAt(Math.floor(at.x) + 0.5, Math.floor(at.y) + 0.5);
    return { left: side * Math.floor(x / side), top: side * Math.floor(y / side), side };
  }

  /**
   * Previews a stamp, or else one cell.
   * @param {Stamp} [stamp]
   */
  setPreview(stamp) {
    this.#stamp = stamp && cellsOf(stamp);
  }

  /** @param {Life} life */
  paint(life) {
    const { context, view } = this;
    if (!context) return;
    this.#keepInSight(life);
    const { canvas } = context;
    if (canvas.width !== view.width) canvas.width = view.width;
    if (canvas.height !== view.height) canvas.height = view.height;
    view.draw(life, context);
    this.isStale = false;

    // A finger does not hover, so with no cursor the stamp shows in the middle.
    const cursor = this.cursor ?? (this.#stamp && this.middle);
    if (!cursor) return;
    const origin = view.cellAt(cursor.x, cursor.y);
    const side = Math.max(view.zoom, 1);
    context.fillStyle = "#f59e0bc0";
    for (const { x, y } of this.#stamp ?? [{ x: 0, y: 0 }]) {
      const corner = view.positionOf(origin.x + x, origin.y + y);
      context.fillRect(corner.x, corner.y, side, side);
    }
  }
}

/**
 * The cells that a stamp at (0, 0) brings to life.
 * @param {Stamp} stamp
 */
function cellsOf({ name, turns, flip }) {
  const pattern = Life.patterns().find((pattern) => pattern.name === name);
  const reach = Math.max(pattern?.width ?? 0, pattern?.height ?? 0);
  const side = 2 * reach + 1;
  const scratch = new Life(side, side);
  scratch.stamp(name, reach, reach, turns, flip);
  const cells = [...scratch.cells(0, 0, side, side)];
  scratch.free();
  return cells.flatMap((alive, index) =>
    alive ? [{ x: (index % side) - reach, y: Math.floor(index / side) - reach }] : [],
  );
}

export const painter = new Painter();
