// The page's end of the worker that holds the board.

import { button } from "./dom.js";
import { notify } from "./notice.js";

/** @typedef {typeof import("./commands.js").commands} Commands */
/** @typedef {ReturnType<typeof import("./commands.js").status>} Status */
/** @typedef {{ status: Status } | { result: unknown } | { error: string } | { failure?: string }} Message */

// One call cannot be interrupted, so cancelling it starts again from the board that was kept.
button("cancel-work").onclick = () => location.replace(location.pathname + location.search);

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** The worker answers in order, so the next answer is for the first of these.
 * @type {{ resolve(result: unknown): void, reject(error: Error): void }[]} */
const waiting = [];

/** @type {((status: Status) => void)[]} */
const listeners = [];

/**
 * Runs a command in the worker. If it fails, the promise is rejected with the library's message.
 * @template {keyof Commands} Name
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} args
 * @returns {Promise<Awaited<ReturnType<Commands[Name]>>>}
 */
export function call(name, ...args) {
  const transfer = args.filter((argument) => argument instanceof OffscreenCanvas);
  worker.postMessage({ name, args }, transfer);
  document.body.classList.add("busy");
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

/**
 * Calls `listener` after every change, and several times a second while the board runs.
 * @param {(status: Status) => void} listener
 */
export function onStatus(listener) {
  listeners.push(listener);
}

/** @param {MessageEvent<Message>} event */
worker.onmessage = ({ data }) => {
  if ("status" in data) for (const listener of listeners) listener(data.status);
  else if ("error" in data) waiting.shift()?.reject(new Error(data.error));
  else if ("result" in data) waiting.shift()?.resolve(data.result);
  else fail(data.failure);
  document.body.classList.toggle("busy", waiting.length > 0);
};

function fail(message = "The page could not be loaded. Check the connection, and reload it.") {
  notify(message, "error");
  waiting.length = 0;
  document.body.classList.remove("busy");
}

// With no message, it is the worker's own script that is missing.
worker.onerror = ({ message }) =>
  message ? notify(message.replace(/^(Uncaught )?(Error: )?/, ""), "error") : fail();
