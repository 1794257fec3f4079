// The tools: which is chosen, and what it does to the board.

import { call } from "./connection.js";
import { button, element, find, select } from "./dom.js";
import { notify } from "./notice.js";

/** @import { Point } from "./painter.js" */

const stamp = { name: "glider", turns: 0, flip: false };

/** A second stamp on the same spot within this many milliseconds is only a double click. */
const DOUBLE_CLICK = 500;
let last = { x: 0, y: 0, time: -Infinity };

export const tool = () => find("[name=tool]:checked", HTMLInputElement).value;

/**
 * Uses the tool once, as a click does.
 * @param {Point} at
 */
export function useTool(at) {
  notify("");
  const time = performance.now();
  const isDouble = time - last.time < DOUBLE_CLICK && Math.hypot(at.x - last.x, at.y - last.y) < 4;
  last = { ...at, time };
  if (tool() === "draw" || tool() === "erase") call("line", at, at, tool() === "draw");
  else if (tool() === "stamp" && !isDouble) call("stamp", at, stamp);
}

function update() {
  last.time = -Infinity;
  element("stamp").hidden = tool() !== "stamp";
  stamp.name = select("pattern").value;
  call("setPreview", tool() === "stamp" ? stamp : undefined);
}

/** @param {import("./life_web.js").PatternInfo[]} patterns */
export function setUpTools(patterns) {
  for (const { name, summary } of patterns) {
    const option = new Option(name, name, false, name === stamp.name);
    option.title = summary;
    select("pattern").add(option);
  }
  element("tools").onchange = select("pattern").onchange = update;
  button("rotate").onclick = () => {
    stamp.turns = (stamp.turns + 1) % 4;
    update();
  };
  // The flip comes before the turns, so mirroring what is on the screen reverses them.
  button("flip").onclick = () => {
    stamp.flip = !stamp.flip;
    stamp.turns = (4 - stamp.turns) % 4;
    update();
  };
  update();
}
