// Keeping a visitor's work: in the browser's storage, or in a link.

import { call, onStatus } from "./connection.js";
import { button } from "./dom.js";
import { open } from "./files.js";
import { notify } from "./notice.js";

const KEY = "life-board";

/** A board with more live cells would not fit in a browser's storage, or takes too long to write. */
const MOST_KEPT_CELLS = 2 ** 18;

/** Some programs cut a link that has more characters than this. */
const LONGEST_LINK = 8000;

/** Whether the board is work that could not be kept. */
let isAtRisk = false;

const rle = async () => (await call("save")).rle.text();

/** Opens the board that was kept, and says whether there was one. Each tab prefers its own. */
export async function restore() {
  try {
    const kept = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
    if (!kept) return false;
    await call("open", new Blob([kept]), false);
    notify("This is your board, as it was last kept.");
    return true;
  } catch {
    // The browser allows no storage.
    return false;
  }
}

/** Opens the pattern in the page's address, and says whether there is one. */
export async function openLink() {
  const pattern = new URLSearchParams(location.hash.slice(1)).get("rle");
  if (pattern) await open(pattern, "the link", false);
  return Boolean(pattern);
}

async function share() {
  const { population } = await call("status");
  const link = new URL(location.href);
  if (population <= MOST_KEPT_CELLS) link.hash = String(new URLSearchParams({ rle: await rle() }));
  if (population > MOST_KEPT_CELLS || link.href.length > LONGEST_LINK) {
    throw new Error("the board is too large for a link: save it as RLE");
  }
  try {
    await navigator.clipboard.writeText(link.href);
    notify("The link is copied.");
  } catch {
    notify(`Copy this link:\n${link}`, "warning");
  }
}

/** @param {number} population */
async function keep(population) {
  // The board has moved on from that of the link, which a reload must not bring back.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  try {
    if (population > MOST_KEPT_CELLS) throw new RangeError();
    const text = await rle();
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, text);
    isAtRisk = false;
  } catch {
    isAtRisk = true;
  }
}

/** Keeps the board after each edit. Running it loses nothing, since it can be run again. */
export function setUpKeeping() {
  let kept = 0;
  onStatus(({ edits, population }) => {
    if (edits > kept) keep(population);
    kept = edits;
  });
  button("share").onclick = share;
  window.onhashchange = openLink;
  window.onbeforeunload = (event) => {
    if (isAtRisk) event.preventDefault();
  };
}
