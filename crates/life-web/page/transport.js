// Playing, stepping and the speed, and the figures beside them.

import { call, onStatus } from "./connection.js";
import { button, element, input, setText } from "./dom.js";
import { notify } from "./notice.js";
import { brief, exact } from "./numbers.js";
import { act } from "./rule.js";

/** The slider's stops, in generations a second. */
const SPEEDS = [1, 3, 10, 20, 30, 60, 120, 300, 1e3, 1e4, 1e5, Infinity];

/** @param {number} speed One of the slider's stops. */
export function setSpeed(speed) {
  const slider = input("speed");
  const text = speed === Infinity ? "Full speed" : `${exact(speed)} gen/s`;
  slider.valueAsNumber = SPEEDS.indexOf(speed);
  slider.ariaValueText = element("speed-text").textContent = text;
  call("setSpeed", speed);
}

/** @param {number} stops How far to move the slider. */
export function changeSpeed(stops) {
  const speed = SPEEDS[input("speed").valueAsNumber + stops];
  if (speed) setSpeed(speed);
}

export function setUpTransport() {
  input("speed").max = String(SPEEDS.length - 1);
  input("speed").oninput = () => changeSpeed(0);
  button("play").onclick = () => (button("play").ariaLabel === "Play" ? act : call)("toggle");
  button("back").onclick = () => act("step", -1);
  button("forward").onclick = () => act("step", 1);
  for (const name of /** @type {const} */ (["undo", "redo"])) {
    button(name).onclick = () => {
      notify("");
      call(name);
    };
  }

  onStatus((status) => {
    const { generation, population, period, rates, journey, target } = status;
    button("play").ariaLabel = status.isRunning ? "Pause" : "Play";
    button("back").disabled = (target ?? generation) <= status.earliest;
    button("undo").disabled = !status.canUndo;
    button("redo").disabled = !status.canRedo;
    setText(element("generation"), exact(generation));
    setText(element("population"), exact(population));

    const running = rates ? `${brief(rates.running)} gen/s` : "…";
    setText(element("running"), status.isRunning ? running : "Paused");
    let state = "";
    if (journey) state = journey;
    else if (period === 1) state = `Settled: ${population ? "still" : "empty"}, period 1`;
    else if (period) state = `Settled: period ${exact(period)}`;
    setText(element("settled"), state);
  });
}
