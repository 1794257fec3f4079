// The worker that holds the board, so that no amount of work can freeze the page.

import { commands, status } from "./commands.js";
import init from "./life_web.js";
import { painter } from "./painter.js";
import { player } from "./player.js";

/** While the board runs, the page hears of it this often, in milliseconds. */
const REPORT_EVERY = 100;

/** Each command waits for the one before it, and the first for the module. */
let queue = init().then(
  () => {},
  (error) => {
    const needs = "The page needs a browser that has WebAssembly with SIMD.";
    const cause = error instanceof WebAssembly.CompileError ? needs : undefined;
    postMessage({ failure: cause });
    return new Promise(() => {});
  },
);
let isFrameRequested = false;
let reportedAt = 0;

/** @param {MessageEvent<{ name: keyof typeof commands, args: unknown[] }>} event */
self.onmessage = ({ data: { name, args } }) => {
  queue = queue
    .then(() => Reflect.apply(commands[name], undefined, args))
    .then(
      (result) => postMessage({ result }),
      (error) => postMessage({ error: error.message }),
    )
    .then(() => {
      reportedAt = -Infinity;
      painter.isStale = true;
      requestFrame();
    });
};

function requestFrame() {
  if (!isFrameRequested) requestAnimationFrame(frame);
  isFrameRequested = true;
}

/** @param {number} now */
function frame(now) {
  isFrameRequested = false;
  try {
    if (player.tick(now)) painter.isStale = true;
    if (painter.isStale && !player.isInPassing) painter.paint(player.life);
  } catch (error) {
    player.pause();
    reportError(error);
  }
  if (!player.isRunning || (!player.isInPassing && now - reportedAt >= REPORT_EVERY)) {
    postMessage({ status: status() });
    reportedAt = now;
  }
  if (player.isRunning) requestFrame();
}
