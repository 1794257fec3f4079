// The forms that set the board's size, rule and boundary, fill it, and go to a generation.

import { call, onStatus } from "./connection.js";
import { button, element, input, select } from "./dom.js";
import { notify } from "./notice.js";

/**
 * @param {string} id
 * @param {() => void} action
 */
function onSubmit(id, action) {
  element(id).onsubmit = (event) => {
    event.preventDefault();
    notify("");
    action();
  };
}

export function setUpSettings() {
  const [width, height, rule] = ["width", "height", "rule"].map(input);
  const boundary = select("boundary");
  /** What was last written in each field. @type {Map<HTMLInputElement | HTMLSelectElement, string>} */
  const shown = new Map();

  /** A new board takes any width or height that has been typed, without a press of Resize. */
  function typedSize() {
    const typed = (/** @type {HTMLInputElement} */ field) =>
      field.value === shown.get(field) ? undefined : field.valueAsNumber;
    return { width: typed(width), height: typed(height) };
  }

  onSubmit("size", () => call("resize", width.valueAsNumber, height.valueAsNumber));
  onSubmit("soup", () => {
    const density = input("density").valueAsNumber / 100;
    if (density >= 0 && density <= 1) call("newBoard", { ...typedSize(), density });
    else notify("the density must be from 0 to 100%", "error");
  });
  onSubmit("seek", () => call("seek", input("target").valueAsNumber));
  button("clear").onclick = () => call("newBoard", typedSize());
  rule.onchange = async () => {
    notify("");
    try {
      shown.set(rule, await call("setRule", rule.value));
    } finally {
      rule.value = shown.get(rule) ?? "";
    }
  };
  boundary.onchange = () => call("setBoundary", boundary.value === "wrap" ? "wrap" : "dead");

  // A field is written only when the board changes, so that what is being typed in it stays.
  onStatus((status) => {
    const values = [status.width, status.height, status.rule, status.boundary].map(String);
    [width, height, rule, boundary].forEach((field, index) => {
      if (shown.get(field) !== values[index]) field.value = values[index];
      shown.set(field, values[index]);
    });
  });
}
