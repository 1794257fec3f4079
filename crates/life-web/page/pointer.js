// The mouse, a pen and fingers on the board.

import { call } from "./connection.js";
import { tool, useTool } from "./tools.js";
import { canvas, pointOf, scale } from "./viewport.js";

/** @import { Point } from "./painter.js" */

/** A press that has moved fewer CSS pixels than this may yet be a click. */
const SLOP = 8;

/** For this many milliseconds, a finger may yet be a swipe to scroll, or the first of a pinch. */
const UNDECIDED = 250;

/** Where each pointer that is down was last. @type {Map<number, Point>} */
const pointers = new Map();

/** What they are doing. A press that ends before it is anything else is a click.
 * @type {"press" | "stroke" | "pan" | undefined} */
let gesture;

/** Where a press has been, and when its meaning is decided. @type {Point[]} */
let path = [];
let decidedAt = 0;

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {typeof gesture} next */
function become(next) {
  if (gesture === "stroke") call("endStroke");
  if (next === "stroke") call("beginStroke");
  gesture = next;
}

/** @param {PointerEvent} event */
function press(event) {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  path = [pointOf(event)];
  decidedAt = event.timeStamp + (event.pointerType === "touch" ? UNDECIDED : 0);
  if (pointers.size > 1 || event.button !== 0 || tool() === "pan") become("pan");
  else if (event.pointerType === "touch" || tool() === "stamp") become("press");
  else {
    become("stroke");
    useTool(pointOf(event));
  }
}

/** @param {PointerEvent} event */
function move(event) {
  const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
  if (event.pointerType !== "touch") call("setCursor", tool() === "pan" ? undefined : to);
  if (!from) return;
  pointers.set(event.pointerId, to);
  if (gesture !== "press") return drag(from, to);
  path.push(to);
  if (event.timeStamp >= decidedAt) dragIfMoved();
}

/** Turns a press that has moved into a drag along its path, and says whether it did. */
function dragIfMoved() {
  if (path.every((point) => distance(point, path[0]) < SLOP * scale)) return false;
  become(tool() === "stamp" ? "pan" : "stroke");
  for (let at = 1; at < path.length; at++) drag(path[at - 1], path[at]);
  return true;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function drag(from, to) {
  if (gesture === "stroke") {
    call("line", from, to, tool() !== "erase");
    return;
  }
  // With two fingers, zoom about the point between them, and then follow that point.
  const other = pointers.size > 1 && [...pointers.values()].find((point) => point !== to);
  if (other && distance(from, other) > 0) {
    const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
    call("zoom", distance(to, other) / distance(from, other), middle);
  }
  call("pan", (to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
}

/** @param {PointerEvent} event */
function release(event) {
  if (gesture === "press" && event.type === "pointerup" && !dragIfMoved()) useTool(path[0]);
  pointers.delete(event.pointerId);
  if (pointers.size === 0) become(undefined);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  // A pinch on a touchpad arrives as small turns of the wheel, with Ctrl.
  const doublings = -pixels / (event.ctrlKey ? 70 : 240);
  call("zoom", 2 ** Math.max(-1, Math.min(doublings, 1)), pointOf(event));
}

export function setUpPointer() {
  canvas.onpointerdown = press;
  canvas.onpointermove = move;
  canvas.onpointerup = canvas.onpointercancel = release;
  canvas.onpointerleave = () => call("setCursor", undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
  // A swipe up or down scrolls the page, unless the finger has rested first or is one of two.
  canvas.addEventListener("touchmove", (event) => {
    const isOurs = gesture !== "press" || event.timeStamp >= decidedAt;
    if (isOurs && event.cancelable) event.preventDefault();
  });
  canvas.addEventListener("wheel", wheel, { passive: false });
}
