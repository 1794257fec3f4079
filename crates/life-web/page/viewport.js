// The canvas's size and colours, which the worker cannot see for itself.

import { call } from "./connection.js";
import { button, find } from "./dom.js";
import { hideError } from "./notice.js";

export const canvas = find("#board", HTMLCanvasElement);

/** Canvas pixels to a CSS pixel. More than two would cost time and look no better. */
export let scale = 1;

function size() {
  const { width, height } = canvas.getBoundingClientRect();
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

export const middle = () => ({ x: size().width / 2, y: size().height / 2 });

/** The size of a board that fills the canvas, with cells of 3 to 5 CSS pixels. */
export function sizeInCells() {
  const { width, height } = size();
  const pixels = Math.round(Math.max(3 * scale, Math.min(width / 160, 5 * scale)));
  return { width: Math.floor(width / pixels), height: Math.floor(height / pixels) };
}

/**
 * The canvas pixel under a pointer.
 * @param {MouseEvent} event
 */
export function pointOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: (clientX - left) * scale, y: (clientY - top) * scale };
}

function sendSize() {
  scale = Math.min(devicePixelRatio, 2);
  call("resizeView", size().width, size().height, scale);
}

/** A window that moves to another screen keeps its size in CSS pixels, but not in real ones. */
function followDensity() {
  sendSize();
  const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  density.addEventListener("change", followDensity, { once: true });
}

function sendColors() {
  const style = getComputedStyle(canvas);
  const [dead, alive, outside, lines] = ["dead", "alive", "outside", "lines"].map((name) =>
    Number(style.getPropertyValue(`--${name}`).replace("#", "0x")),
  );
  call("setColors", dead, alive, outside, lines);
}

export function setUpViewport() {
  followDensity();
  sendColors();
  new ResizeObserver(sendSize).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").onchange = sendColors;
  button("zoom-in").onclick = () => call("zoom", 2);
  button("zoom-out").onclick = () => call("zoom", 0.5);
  button("fit").onclick = () => call("fit");
  for (const id of ["zoom-in", "fit"]) button(id).addEventListener("click", hideError);
  canvas.addEventListener("wheel", hideError, { passive: true });
}
