// What the page can ask of the worker, and what it hears back. Lengths are in the canvas's pixels.

import { Life } from "./life_web.js";
import { exact } from "./numbers.js";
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
 * @property {boolean} [isWork]
 * @property {string} [rule]
 * @property {Boundary} [boundary]
 */

/** The widest pixel, in cells, that can be drawn on or erased in reasonable time and memory. */
const [WIDEST_DRAWN, WIDEST_ERASED] = [512, 4096];

/** Counts the changes that are a visitor's own work, and those after which the engines are measured again. */
let [edits, revision] = [0, 0];

/**
 * Makes a change to the whole board.
 * @template T
 * @param {(life: Life) => T} edit
 * @param {boolean} [isWork] An example or a link is not, so it leaves the visitor's board kept.
 */
function change(edit, isWork = true) {
  const result = edit(player.life);
  player.restart();
  [edits, revision] = [edits + Number(isWork), revision + 1];
  return result;
}

/** @param {number} target */
function seek(target) {
  const isBack = target < player.life.generation;
  /** @param {number} milliseconds */
  function go(milliseconds) {
    const hasArrived = player.life.seek(target, milliseconds);
    if (hasArrived && isBack) revision += 1;
    return hasArrived;
  }
  player.travel({ label: `Going to generation ${exact(target)}…`, target, go });
}

/**
 * @param {string} label
 * @param {(life: Life, milliseconds: number) => boolean} move An undo or a redo, which says whether it has ended.
 */
function undoOrRedo(label, move) {
  /** @param {number} milliseconds */
  function go(milliseconds) {
    const hasArrived = move(player.life, milliseconds);
    if (hasArrived) [edits, revision] = [edits + 1, revision + 1];
    return hasArrived;
  }
  player.travel({ label, go });
}

export const commands = {
  /** @param {OffscreenCanvas} canvas */
  start(canvas) {
    painter.context = canvas.getContext("2d", { alpha: false });
    return { engines: Life.engines(), patterns: Life.patterns() };
  },

  status,
  play: () => player.play(),
  pause: () => player.pause(),
  toggle: () => (player.isRunning ? player.pause() : player.play()),
  seek,
  /** @param {1 | -1} direction */
  step(direction) {
    const { generation, earliest } = player.life;
    seek(Math.max((player.journeys[0]?.target ?? generation) + direction, earliest));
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
    change((life) => {
      life.beginGroup();
      try {
        if (board.density === undefined) life.clear(width, height);
        else life.soup(width, height, Math.floor(Math.random() * 2 ** 32), board.density);
        if (board.rule) life.rule = board.rule;
        if (board.boundary) life.boundary = board.boundary;
        if (board.pattern) life.stamp(board.pattern, life.width >>> 1, life.height >>> 1);
      } finally {
        life.endGroup();
      }
    }, board.isWork);
    if (board.pattern || board.density) painter.fit(player.life, board.room ?? 3);
  },
  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const lost = change((life) => life.resize(width, height));
    painter.fit(player.life, 4);
    return lost;
  },
  /** @param {string} rule */
  setRule: (rule) => change((life) => Object.assign(life, { rule }).rule),
  /** @param {Boundary} boundary */
  setBoundary: (boundary) => change((life) => Object.assign(life, { boundary }).boundary),
  clearHistory: () => player.life.clearHistory(),
  undo: () => undoOrRedo("Undoing…", (life, time) => life.undo(time) || !life.canUndo),
  redo: () => undoOrRedo("Redoing…", (life, time) => life.redo(time) || !life.canRedo),

  /**
   * @param {Blob} file
   * @param {boolean} isWork
   */
  async open(file, isWork) {
    const text = await textOf(file);
    const opened = change((life) => life.open(text), isWork);
    painter.fit(player.life, 1.5);
    return opened;
  },
  save: () => ({ rle: new Blob([player.life.toRle()]), generation: player.life.generation }),

  beginStroke() {
    player.isHeld = true;
    player.life.beginGroup();
  },
  /**
   * Sets every cell under the pixels of a line.
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} alive
   */
  line(from, to, alive) {
    const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1));
    for (let step = 0; step <= steps; step++) {
      const { left, top, side } = painter.squareAt({
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
      });
      if (side > (alive ? WIDEST_DRAWN : WIDEST_ERASED)) {
        throw new Error(`a pixel is ${exact(side)} cells wide, so zoom in first`);
      }
      player.life.fill(left, top, side, side, alive);
    }
    player.journeys = [];
    if (!player.isHeld) edits += 1;
  },
  endStroke() {
    edits += 1;
    player.isHeld = false;
    player.life.endGroup();
  },
  /**
   * @param {Point} at
   * @param {Stamp} stamp
   */
  stamp(at, { name, turns, flip }) {
    const { life } = player;
    const { x, y } = painter.view.cellAt(at.x, at.y);
    if (x < 0 || y < 0 || x >= life.width || y >= life.height) return;
    life.stamp(name, x, y, turns, flip);
    player.journeys = [];
    edits += 1;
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
  const { life, isRunning, journeys, rates, speed } = player;
  const { width, height, rule, boundary, generation, population, period } = life;
  const { engine, engineAtWork, earliest, canUndo, canRedo } = life;
  const { label: journey, target } = journeys.at(0) ?? {};
  return {
    ...{ width, height, rule, boundary, generation, population, period, edits, revision },
    ...{ engine, engineAtWork, earliest, canUndo, canRedo },
    ...{ isRunning, journey, target, rates, speed },
  };
}
