// Finding the page's elements, with their types.

/**
 * The first element under `root` that matches `selector`, which must be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new TypeError(`no ${type.name} matches ${selector}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * Sets an element's text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Whether an event is for a field that takes its own keys and pasted text.
 * @param {Event} event
 */
export function isForField({ target }) {
  const fields = "textarea, dialog *, input:not([type=radio], [type=range])";
  return target instanceof Element && target.matches(fields);
}
