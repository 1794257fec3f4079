// Boards to try, on which the engines rank differently.

import { call } from "./connection.js";
import { element } from "./dom.js";
import { notify } from "./notice.js";
import { setSpeed } from "./transport.js";
import { canvas, sizeInCells } from "./viewport.js";

/** @type {{ title: string, detail: string, speed: number, board(): import("./commands.js").Board }[]} */
const EXAMPLES = [
  {
    title: "Soup",
    detail: "On a torus",
    speed: 30,
    board: () => ({ ...sizeInCells(), density: 0.35, boundary: "wrap" }),
  },
  {
    title: "Large soup",
    detail: "2048 × 2048",
    speed: 60,
    board: () => ({ width: 2048, height: 2048, density: 0.5 }),
  },
  {
    title: "Acorn",
    detail: "Grows from 7 cells",
    speed: 120,
    board: () => ({ boundary: "plane", pattern: "acorn", room: 50 }),
  },
  {
    title: "Glider gun",
    detail: "Grows for ever",
    speed: 30,
    board: () => ({ boundary: "plane", pattern: "gosper-gun" }),
  },
];

/** @param {(typeof EXAMPLES)[number]} example */
function load({ speed, board }) {
  setSpeed(speed);
  return call("newBoard", { rule: "B3/S23", boundary: "dead", isWork: false, ...board() });
}

export const loadFirstExample = () => load(EXAMPLES[0]);

export function setUpExamples() {
  setSpeed(EXAMPLES[0].speed);
  for (const example of EXAMPLES) {
    const button = document.createElement("button");
    const detail = document.createElement("small");
    detail.textContent = example.detail;
    button.append(example.title, " ", detail);
    button.onclick = async () => {
      notify("");
      await load(example);
      call("play");
      canvas.scrollIntoView({ block: "nearest" });
    };
    element("examples").append(button);
  }
}
