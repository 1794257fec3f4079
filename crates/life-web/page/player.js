// When the board advances, and by how much. It runs in the worker.

import { Life } from "./life_web.js";

/** The milliseconds of each frame that the engine gets. The rest are for drawing. */
const BUDGET = 8;

/** The most generations in a frame. At this rate, the count takes hours to pass 2⁵³. */
const MOST = 2 ** 32;

/** A journey is shown only if it takes longer than this many milliseconds. */
const UNNOTICED = 250;

/** Rates are averaged over this many milliseconds. */
const WINDOW = 500;

/**
 * A seek, an undo or a redo. Any of them may take long, so it is done a piece in each frame.
 * @typedef {object} Journey
 * @property {string} label
 * @property {number} [target] The generation that a seek is for.
 * @property {(milliseconds: number) => boolean} go Works for about that long, and says whether it arrived.
 */

class Player {
  /** @type {Life | undefined} */
  #life;
  isPlaying = false;
  /** Set during a stroke, so that the cells wait until it is finished. */
  isHeld = false;
  /** Generations a second, or `Infinity` for as many as the engine can do. */
  speed = 0;
  /** The journey that it is on, and those that wait for it. @type {Journey[]} */
  journeys = [];
  /** Generations a second: by the clock, and by the time spent in the engine.
   * @type {{ running: number, engine: number } | undefined} */
  rates;

  /** Generations that are due, with any fraction of one. */
  #due = 0;
  /** The most generations that fit in a frame, as far as is known. */
  #stride = 1;
  #journeyStart = 0;
  /** @type {number | undefined} */
  #lastTick;
  #totals = { generations: 0, elapsed: 0, working: 0 };

  /** The board, which is made at first use because the module has to be loaded by then. */
  get life() {
    this.#life ??= new Life(0, 0);
    return this.#life;
  }

  get isRunning() {
    return this.isPlaying || this.journeys.length > 0;
  }

  /** Whether it is passing generations that would only flicker, as in a step back. */
  get isInPassing() {
    return this.journeys.length > 0 && performance.now() - this.#journeyStart < UNNOTICED;
  }

  play() {
    this.pause();
    this.isPlaying = true;
  }

  pause() {
    this.isPlaying = false;
    this.restart();
  }

  /** Forgets its journeys and what it has measured, as when the board or the engine changes. */
  restart() {
    this.journeys = [];
    this.forgetRates();
  }

  forgetRates() {
    this.rates = this.#lastTick = undefined;
    this.#due = this.#stride = 1;
    this.#totals = { generations: 0, elapsed: 0, working: 0 };
  }

  /**
   * Pauses, and sets off. Each undo and redo counts, whereas a seek is only the last one asked for.
   * @param {Journey} journey
   */
  travel(journey) {
    const earlier = this.journeys.filter(({ target }) => (target ?? journey.target) === undefined);
    this.pause();
    this.journeys = [...earlier, journey];
    this.#journeyStart = performance.now();
    this.#goOn(UNNOTICED / 2);
  }

  /** @param {number} milliseconds */
  #goOn(milliseconds) {
    const journey = this.journeys.shift();
    if (journey && !journey.go(milliseconds)) this.journeys.unshift(journey);
  }

  /**
   * Does one frame's work, and returns whether the board changed.
   * @param {number} now The time in milliseconds.
   */
  tick(now) {
    if (this.journeys.length > 0) {
      this.#goOn(4 * BUDGET);
      return true;
    }
    const elapsed = now - (this.#lastTick ?? now);
    this.#lastTick = now;
    if (!this.isPlaying || this.isHeld) return false;

    // What a slow engine or a hidden tab has missed is not made up for later.
    if (elapsed > 0) this.#due += (this.speed * Math.min(elapsed, 100)) / 1000;
    const wanted = Math.min(Math.round(this.#due), this.#stride);
    const start = performance.now();
    const done = this.life.advance(wanted, 4 * BUDGET);
    const took = performance.now() - start;
    this.#due = Math.min(this.#due - done, 1);

    if (took > 1.5 * BUDGET) this.#stride = Math.ceil(this.#stride / 2);
    else if (took < 0.7 * BUDGET && done === this.#stride) this.#stride = Math.min(2 * done, MOST);
    this.#count(done, elapsed, took);
    return done > 0;
  }

  /**
   * @param {number} generations
   * @param {number} elapsed
   * @param {number} working
   */
  #count(generations, elapsed, working) {
    // The first frame has no length to divide by.
    if (elapsed === 0) return;
    const totals = this.#totals;
    totals.generations += generations;
    totals.elapsed += elapsed;
    totals.working += working;
    if (totals.elapsed < WINDOW || generations === 0) return;
    const per = (/** @type {number} */ time) => (1000 * totals.generations) / Math.max(time, 1);
    this.rates = { running: per(totals.elapsed), engine: per(totals.working) };
    this.#totals = { generations: 0, elapsed: 0, working: 0 };
  }
}

export const player = new Player();
