// The tools: which is chosen, and what it does to the board.

import { call } from "./connection.js";
import { button, element, find, select } from "./dom.js";

/** @import { Point } from "./painter.js" */

const stamp = { name: "glider", turns: 0, flip: false };

export const tool = () => find("[name=tool]:checked", HTMLInputElement).value;

/**
 * Uses the tool once, as a click does.
 * @param {Point} at
 */
export function useTool(at) {
  if (tool() === "stamp") call("stamp", at, stamp);
  else if (tool() !== "pan") call("line", at, at, tool() === "draw");
}

function update() {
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
