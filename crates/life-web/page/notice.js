// The message in the corner of the page. It may quote a file, so it is only ever set as text.

import { button, element } from "./dom.js";

let timer = 0;

/**
 * Shows a message until it is dismissed or replaced. An empty one hides the last.
 * @param {string} text
 * @param {"error" | "warning" | "news"} [kind] News goes away by itself.
 */
export function notify(text, kind = "news") {
  clearTimeout(timer);
  element("message").textContent = text;
  element("notice").className = kind;
  if (text && kind === "news") timer = window.setTimeout(() => notify(""), 6000);
}

button("dismiss").onclick = () => notify("");

/** For an action that may have mended the cause of an error, but should not hide other messages. */
export const hideError = () => element("notice").className === "error" && notify("");
