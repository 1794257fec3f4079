// What the page can ask of the worker, and what it hears back. Lengths are in the canvas's pixels.

import { Life } from "./life_web.js";
import { painter } from "./painter.js";
import { player } from "./player.js";
import { textOf } from "./text.js";

/** @import { Boundary } from "./life_web.js" */
/** @import { Point, Stamp } from "./painter.js" */

/**
 * A new board: a soup if it has a density, and otherwise empty but for any pattern.
 * @typedef {object} Board
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [density]
 * @property {string} [pattern]
 * @property {number} [room] How many times as wide as the pattern the view is.
 * @property {string} [rule]
 * @property {Boundary} [boundary]
 */

/** Counts the changes after which the engines have to be measured again. */
let revision = 0;

/**
 * Makes a change to the whole board.
 * @template T
 * @param {(life: Life) => T} edit
 */
function change(edit) {
  const result = edit(player.life);
  player.restart();
  revision += 1;
  return result;
}

/** @param {(life: Life) => boolean} move An undo or a redo. */
function travel(move) {
  const { life } = player;
  const { width, height, rule } = life;
  player.pause();
  move(life);
  const isResized = width !== life.width || height !== life.height;
  if (isResized) painter.fit(life);
  if (isResized || rule !== life.rule) revision += 1;
}

export const commands = {
  /** @param {OffscreenCanvas} canvas */
  start(canvas) {
    painter.context = canvas.getContext("2d", { alpha: false });
    return { engines: Life.engines(), patterns: Life.patterns() };
  },

  play: () => player.play(),
  pause: () => player.pause(),
  toggle: () => (player.isRunning ? player.pause() : player.play()),
  /** @param {number} generation */
  seek: (generation) => player.seek(generation),
  /** @param {1 | -1} direction */
  step(direction) {
    const { generation, earliest } = player.life;
    player.seek(Math.max((player.target ?? generation) + direction, earliest));
  },
  /** @param {number} speed */
  setSpeed(speed) {
    player.speed = speed;
    player.forgetRates();
  },
  /** @param {string} name */
  setEngine(name) {
    player.life.engine = name;
    player.forgetRates();
  },

  /** @param {Board} board */
  newBoard({ width = player.life.width, height = player.life.height, ...board }) {
    const isResized = width !== player.life.width || height !== player.life.height;
    change((life) => {
      life.beginGroup();
      try {
        if (board.density === undefined) life.clear(width, height);
        else life.soup(width, height, Math.floor(Math.random() * 2 ** 32), board.density);
        if (board.rule) life.rule = board.rule;
        if (board.boundary) life.boundary = board.boundary;
        if (board.pattern) life.stamp(board.pattern, width >> 1, height >> 1);
      } finally {
        life.endGroup();
      }
    });
    if (isResized || board.pattern || board.density) painter.fit(player.life, board.room ?? 3);
  },
  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    change((life) => life.resize(width, height));
    painter.fit(player.life, 4);
  },
  /** @param {string} rule */
  setRule: (rule) => change((life) => Object.assign(life, { rule }).rule),
  /** @param {Boundary} boundary */
  setBoundary: (boundary) => change((life) => Object.assign(life, { boundary }).boundary),
  clearHistory: () => player.life.clearHistory(),
  undo: () => travel((life) => life.undo()),
  redo: () => travel((life) => life.redo()),

  /** @param {Blob} file */
  async open(file) {
    const text = await textOf(file);
    const opened = change((life) => life.open(text));
    painter.fit(player.life, 1.5);
    return opened;
  },
  save: () => ({ rle: new Blob([player.life.toRle()]), generation: player.life.generation }),

  beginStroke() {
    player.target = undefined;
    player.isHeld = true;
    player.life.beginGroup();
  },
  /**
   * Sets every cell on a line between two pixels.
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} alive
   */
  line(from, to, alive) {
    const { life } = player;
    const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1));
    for (let step = 0; step <= steps; step++) {
      const { x, y } = painter.view.cellAt(
        from.x + ((to.x - from.x) * step) / steps,
        from.y + ((to.y - from.y) * step) / steps,
      );
      const isOnBoard = x >= 0 && y >= 0 && x < life.width && y < life.height;
      if (isOnBoard && life.get(x, y) !== alive) life.set(x, y, alive);
    }
  },
  endStroke() {
    player.isHeld = false;
    player.life.endGroup();
  },
  /**
   * @param {Point} at
   * @param {Stamp} stamp
   */
  stamp(at, { name, turns, flip }) {
    const { x, y } = painter.view.cellAt(at.x, at.y);
    player.target = undefined;
    player.life.stamp(name, x, y, turns, flip);
  },
  /** @param {Stamp} [stamp] */
  setPreview: (stamp) => painter.setPreview(stamp),
  /** @param {Point} [at] */
  setCursor(at) {
    painter.cursor = at;
  },

  /** @param {Parameters<typeof painter.resize>} size */
  resizeView: (...size) => painter.resize(...size),
  /** @param {Parameters<typeof painter.view.setColors>} colors */
  setColors: (...colors) => painter.view.setColors(...colors),
  /**
   * @param {number} x
   * @param {number} y
   * @param {"pixels" | "cells"} [unit]
   */
  pan(x, y, unit = "pixels") {
    const length = unit === "cells" ? painter.view.zoom : 1;
    painter.view.pan(x * length, y * length);
  },
  /**
   * @param {number} factor
   * @param {Point} [at]
   */
  zoom: (factor, at = painter.middle) => painter.zoomBy(player.life, factor, at),
  fit: () => painter.fit(player.life, 1.1),
};

export function status() {
  const { life, isRunning, target, rates, speed } = player;
  const { width, height, rule, boundary, generation, population, period } = life;
  const { engine, engineAtWork, earliest, canUndo, canRedo } = life;
  return {
    ...{ width, height, rule, boundary, generation, population, period, revision },
    ...{ engine, engineAtWork, earliest, canUndo, canRedo, isRunning, target, rates, speed },
  };
}
