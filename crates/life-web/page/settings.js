// The forms that set the board's size and boundary, fill it, and go to a generation.

import { call, onStatus } from "./connection.js";
import { button, element, input, select } from "./dom.js";
import { notify } from "./notice.js";
import { exact } from "./numbers.js";
import { act, setBoundary } from "./rule.js";
import { sizeInCells } from "./viewport.js";

const [width, height, boundary] = [input("width"), input("height"), select("boundary")];

/** What was last written in each field. @type {Map<HTMLInputElement | HTMLSelectElement, string>} */
const shown = new Map();

/**
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
function onSubmit(id, action) {
  element(id).onsubmit = async (event) => {
    event.preventDefault();
    const field = document.activeElement;
    await action();
    // The keys go back to the board.
    if (field instanceof HTMLInputElement) field.blur();
  };
}

/** @param {HTMLInputElement} field */
function sideIn({ id, valueAsNumber }) {
  if (valueAsNumber >= 1) return valueAsNumber;
  throw new Error(`${id} must be a whole number, and at least 1`);
}

/** A new board takes any size that has been typed, without a press of Resize. */
function typedSize() {
  const isTyped = [width, height].some((field) => field.value !== shown.get(field));
  return isTyped ? { width: sideIn(width), height: sideIn(height) } : {};
}

export function setUpSettings() {
  onSubmit("size", async () => {
    const lost = await act("resize", sideIn(width), sideIn(height));
    if (lost) notify(`Live cells cut off: ${exact(lost)}. Undo brings them back.`, "warning");
  });
  onSubmit("soup", async () => {
    const density = input("density").valueAsNumber / 100;
    if (!(density >= 0 && density <= 1)) throw new Error("the density must be from 0 to 100%");
    const board = { ...typedSize(), density };
    const isPlane = shown.get(boundary) === "plane" && !board.width;
    await act("newBoard", isPlane ? { ...sizeInCells(), ...board, boundary: "plane" } : board);
  });
  onSubmit("seek", () => act("seek", input("target").valueAsNumber));
  button("clear").onclick = async () => {
    await act("newBoard", typedSize());
    call("pause");
  };
  boundary.onchange = () => {
    const value = /** @type {import("./life_web.js").Boundary} */ (boundary.value);
    // The next status writes the field again, in case this is refused.
    setBoundary(value).finally(() => shown.delete(boundary));
  };

  // A field is written only when the board changes, so that what is being typed in it stays.
  onStatus((status) => {
    const sides = status.boundary === "plane" ? ["", ""] : [status.width, status.height];
    const values = [...sides, status.boundary].map(String);
    [width, height, boundary].forEach((field, index) => {
      if (shown.get(field) !== values[index]) field.value = values[index];
      shown.set(field, values[index]);
    });
  });
}
