// A second worker, which runs each engine at full speed on a copy of the board.

import init, { Life } from "./life_web.js";

/** @typedef {{ engine: string, rate: number | string }} Result A rate, or why there is none. */

/** A run is cut short after this many milliseconds. */
const LONGEST = 300;

/** A run on the plane is as long as one on a board with this side. */
const PLANE_SIDE = 2 ** 20;

/** Shorter runs are timed several together, because a browser's clock is coarse. */
const SHORTEST = 10;

/** Runs are repeated for this long, and the best counts, because other work disturbs some. */
const REPEAT_FOR = 60;

/** If the engines together take longer than this, they are not measured a second time. */
const SLOW_ROUND = 1500;

/**
 * Generations a second, over as many as a glider takes to cross the board, and at least 1,000.
 * A longer run would mostly time a board that has settled.
 * @param {string} engine
 * @param {string} rle
 */
function measure(engine, rle) {
  const life = new Life(0, 0, engine);
  // A browser optimises only the code that it has seen run.
  life.soup(128, 128, 1);
  life.advance(1000, 2 * SHORTEST);

  const deadline = performance.now() + REPEAT_FOR;
  let [generations, elapsed, best] = [0, 0, 0];
  do {
    life.open(rle);
    if (life.engine !== engine) break;
    const side = life.boundary === "plane" ? PLANE_SIDE : Math.max(life.width, life.height);
    const start = performance.now();
    generations += life.advance(Math.max(1000, 4 * side), LONGEST);
    elapsed += performance.now() - start;
    if (elapsed >= SHORTEST) {
      best = Math.max(best, generations / elapsed);
      [generations, elapsed] = [0, 0];
    }
  } while (performance.now() < deadline);
  const fits = life.engine === engine;
  const refusal = life.boundary === "plane" ? "bounded only" : "too large";
  life.free();
  return fits ? 1000 * (best || generations / Math.max(elapsed, 0.1)) : refusal;
}

/** @param {string} rle */
function measureAll(rle) {
  for (const { name } of Life.engines()) {
    /** @type {Result} */
    const result = { engine: name, rate: "too large" };
    try {
      result.rate = measure(name, rle);
    } catch {
      // The engine ran out of memory.
    }
    postMessage(result);
  }
}

/** @param {MessageEvent<Blob>} event */
self.onmessage = ({ data }) => measureTwice(data).catch(reportError);

/** @param {Blob} file */
async function measureTwice(file) {
  await init();
  const rle = await file.text();
  // The optimised code arrives in the background, often too late for the first engines.
  const start = performance.now();
  measureAll(rle);
  if (performance.now() - start < SLOW_ROUND) measureAll(rle);
  close();
}
