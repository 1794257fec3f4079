// The keyboard.

import { call } from "./connection.js";
import { isForField } from "./dom.js";
import { notify } from "./notice.js";
import { useTool } from "./tools.js";
import { changeSpeed } from "./transport.js";
import { canvas, middle, scale } from "./viewport.js";

/** The control that each key clicks. @type {Record<string, string | undefined>} */
const CONTROLS = {
  " ": "#play",
  ",": "#back",
  ".": "#forward",
  "+": "#zoom-in",
  "=": "#zoom-in",
  "-": "#zoom-out",
  f: "#fit",
  d: "#tools [value=draw]",
  e: "#tools [value=erase]",
  s: "#tools [value=stamp]",
  p: "#tools [value=pan]",
  r: "#rotate",
  x: "#flip",
};

/** Which way each arrow moves the board under the view. @type {Record<string, number[] | undefined>} */
const ARROWS = { arrowleft: [1, 0], arrowright: [-1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

/** How far an arrow pans, in CSS pixels. */
const PAN = 64;

/**
 * What was last clicked, unless Tab has moved on since. There the shortcuts come before the control's
 * own keys, or Space after a click on "New soup" would make another soup.
 * @type {EventTarget | null}
 */
let clicked = null;

/** @param {string} selector */
function click(selector) {
  const control = document.querySelector(selector);
  if (control instanceof HTMLElement) control.click();
}

/**
 * Does what a key stands for, and returns whether it stands for anything.
 * @param {KeyboardEvent} event
 */
function handle(event) {
  const key = event.key.toLowerCase();
  const [control, arrow] = [CONTROLS[key], ARROWS[key]];
  /** @param {string} selector */
  const isTabbedTo = (selector) =>
    event.target instanceof Element &&
    event.target.matches(selector) &&
    !(clicked instanceof Node && event.target.contains(clicked));

  // Some layouts type symbols with Option, or with AltGr, which reads as Ctrl and Alt.
  if (event.altKey && !/^[^a-z0-9 ]$/.test(key)) return false;
  if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    if (key !== "z" && key !== "y") return false;
    click(key === "y" || event.shiftKey ? "#redo" : "#undo");
  } else if (key === " " && isTabbedTo("button, summary, select")) return false;
  else if (control) click(control);
  else if (/^[1-9]$/.test(key)) click(`.engine:nth-child(${key}) input`);
  else if (key === "[" || key === "]") changeSpeed(key === "[" ? -1 : 1);
  else if (key === "escape") notify("");
  else if (arrow && !isTabbedTo("input, select")) {
    if (event.shiftKey) call("pan", arrow[0], arrow[1], "cells");
    else call("pan", arrow[0] * PAN * scale, arrow[1] * PAN * scale);
    if (event.target === canvas) call("setCursor", middle());
  } else if (key === "enter" && event.target === canvas) useTool(middle());
  else return false;
  return true;
}

export function setUpKeys() {
  document.onpointerdown = ({ target }) => {
    clicked = target;
  };
  document.onkeydown = (event) => {
    if (event.key === "Tab") clicked = null;
    if (!isForField(event) && handle(event)) event.preventDefault();
  };
  canvas.onfocus = () => canvas.matches(":focus-visible") && call("setCursor", middle());
  canvas.onblur = () => call("setCursor", undefined);
}
