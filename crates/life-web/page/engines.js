// The switch of engine, and the rate of each.

import { call, onStatus } from "./connection.js";
import { button, element, find, setText } from "./dom.js";
import { notify } from "./notice.js";
import { brief } from "./numbers.js";
import { setBoundary } from "./rule.js";

/** A board with more live cells takes long to copy, so it is measured only on request. */
const MOST_CELLS = 2 ** 22;

/** The board has to rest this many milliseconds before it is measured, as between steps back. */
const REST = 200;

/** @param {import("./life_web.js").EngineInfo[]} engines */
export function setUpEngines(engines) {
  const cards = new Map(engines.map(({ name }) => [name, addCard(name)]));
  /** Each engine's generations a second, or why there is no figure.
   * @type {Map<string, number | string>} */
  const rates = new Map();
  /** @type {Worker | undefined} */
  let measurer;
  let timer = 0;
  let measured = "";
  let chosen = "";

  function showRates() {
    const figures = [...rates.values()].filter((rate) => typeof rate === "number");
    // The rates lie many powers of ten apart, so the bars are logarithmic, from a little below the least.
    const origin = Math.max(Math.min(...figures), 0.01) / 3;
    const length = (/** @type {number} */ rate) => Math.log(Math.max(rate / origin, 1.1));
    const longest = length(Math.max(...figures));
    for (const [name, card] of cards) {
      const rate = rates.get(name) ?? "";
      const isKnown = typeof rate === "number";
      setText(card.figure, isKnown ? brief(rate) : "–");
      setText(card.unit, isKnown ? "gen/s" : rate);
      card.bar.style.width = `${isKnown ? (100 * length(rate)) / longest : 0}%`;
    }
  }

  /** @param {string} reason What each card says in place of a rate. */
  function clearRates(reason) {
    clearTimeout(timer);
    measurer?.terminate();
    measurer = undefined;
    for (const name of cards.keys()) rates.set(name, reason);
    showRates();
  }

  async function measure() {
    clearRates("measuring");
    const worker = new Worker(new URL("measure.js", import.meta.url), { type: "module" });
    measurer = worker;
    /** @param {MessageEvent<import("./measure.js").Result>} event */
    worker.onmessage = ({ data: { engine, rate } }) => {
      rates.set(engine, rate);
      showRates();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      clearRates("no figure");
    };
    try {
      worker.postMessage((await call("save")).rle);
    } catch (error) {
      if (measurer === worker) clearRates("no figure");
      throw error;
    }
  }
  button("measure").onclick = measure;
  button("bounded").onclick = () => setBoundary("dead");

  /** @param {string} name */
  function addCard(name) {
    const card = document.importNode(find("#engine", HTMLTemplateElement).content, true);
    const radio = find("input", HTMLInputElement, card);
    radio.ariaLabel = find(".name", HTMLElement, card).textContent = name;
    find(".rate", HTMLElement, card).id = `rate-${name}`;
    radio.setAttribute("aria-describedby", `rate-${name}`);
    radio.title = engines.find((engine) => engine.name === name)?.summary ?? "";
    radio.onchange = async () => {
      notify("");
      element("engines").ariaBusy = "true";
      await call("setEngine", name).finally(() => {
        element("engines").ariaBusy = null;
      });
      chosen = name;
    };
    const [figure, unit, bar] = ["b", "small", "i"].map((tag) => find(tag, HTMLElement, card));
    element("engines").append(card);
    return { radio, figure, unit, bar };
  }

  onStatus((status) => {
    const { engine, engineAtWork } = status;
    // While a switch is on its way, the status is of the engine before it.
    if (element("engines").ariaBusy) return;
    if (chosen && engine !== chosen && element("message").textContent === "") {
      notify(`The engine is now ${engine}, to suit this board.`);
    }
    chosen = engine;
    const card = cards.get(engine);
    if (card) card.radio.checked = true;
    const now = engineAtWork === engine ? "" : ` It is using ${engineAtWork}.`;
    setText(element("summary"), `${card?.radio.title}.${now}`);
    button("bounded").hidden = status.boundary !== "plane";

    // An edit that is made again on the way changes the size or the rules with no new revision.
    const board = [
      status.revision,
      status.width,
      status.height,
      status.rule,
      status.boundary,
    ].join();
    if (board !== measured) {
      measured = board;
      const isSmall = status.population <= MOST_CELLS;
      clearRates(isSmall ? "measuring" : "no figure");
      if (isSmall) timer = window.setTimeout(measure, REST);
    } else if (status.speed === Infinity && status.rates) {
      rates.set(engine, status.rates.engine);
      showRates();
    }
  });
}
