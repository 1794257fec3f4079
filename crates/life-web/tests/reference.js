// The Game of Life and RLE, written again for the tests, with nothing shared with the library.

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {string} rule
 * @property {boolean} wrap
 * @property {true} [isPlane] If so, the size and the cells are those of the live part.
 * @property {number} generation
 * @property {string} cells A `0` or a `1` for each cell, row after row.
 */

/**
 * A board that is dead but for a picture of `.` and `O`, whose rows are parted by `/`.
 * @param {number} width
 * @param {number} height
 * @returns {Board}
 */
export function boardOf(width, height, picture = "", left = 0, top = 0) {
  const cells = "0".repeat(width * height);
  const empty = { width, height, rule: "B3/S23", wrap: false, generation: 0, cells };
  return withPicture(empty, picture, left, top);
}

/**
 * Adds the live cells of a picture, round the edges if the board wraps.
 * @param {Board} board
 * @param {string} picture
 * @param {number} left
 * @param {number} top
 * @returns {Board}
 */
export function withPicture(board, picture, left, top) {
  const { width, height } = board;
  const cells = [...board.cells];
  for (const [y, row] of picture.split("/").entries()) {
    for (const [x, cell] of [...row].entries()) {
      const index = ((top + y + height) % height) * width + ((left + x + width) % width);
      if (cell === "O") cells[index] = "1";
    }
  }
  return { ...board, cells: cells.join("") };
}

/**
 * A random board, the same in every run.
 * @param {number} width
 * @param {number} height
 * @returns {Board}
 */
export function soupOf(width, height) {
  let state = 1;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state % 5 < 2 ? "1" : "0";
  };
  const cells = Array.from({ length: width * height }, next).join("");
  return { ...boardOf(width, height), cells };
}

/**
 * @param {Board} board
 * @param {number} generations
 * @returns {Board}
 */
export function advance(board, generations) {
  const { width, height, wrap } = board;
  const [births, survivals] = board.rule
    .split("/")
    .map((digits) => Uint8Array.from("012345678", (count) => Number(digits.includes(count))));
  let rows = Array.from({ length: height }, (_, y) =>
    Uint8Array.from(board.cells.slice(y * width, (y + 1) * width), Number),
  );
  const deadRow = new Uint8Array(width);
  // The live cells in each column of three, with one more column at each end.
  const columns = new Uint8Array(width + 2);
  for (let done = 0; done < generations; done++) {
    rows = rows.map((row, y, all) => {
      const above = all[y - 1] ?? (wrap ? all[height - 1] : deadRow);
      const below = all[y + 1] ?? (wrap ? all[0] : deadRow);
      for (let x = 0; x < width; x++) columns[x + 1] = above[x] + row[x] + below[x];
      if (wrap) [columns[0], columns[width + 1]] = [columns[width], columns[1]];
      const next = new Uint8Array(width);
      for (let x = 0; x < width; x++) {
        const neighbours = columns[x] + columns[x + 1] + columns[x + 2] - row[x];
        next[x] = row[x] ? survivals[neighbours] : births[neighbours];
      }
      return next;
    });
  }
  const cells = rows.map((row) => row.join("")).join("");
  return { ...board, generation: board.generation + generations, cells };
}

/** @param {Board} board */
export function toRle({ width, height, rule, wrap, generation, cells }) {
  const rows = cells
    .replaceAll("0", "b")
    .replaceAll("1", "o")
    .match(RegExp(`.{${width}}`, "g"));
  const header = `x = ${width}, y = ${height}, rule = ${rule}:${wrap ? "T" : "P"}${width},${height}`;
  return `#CXRLE Gen=${generation}\n${header}\n${rows?.join("$\n")}!\n`;
}

/**
 * Reads a file whose header covers its whole board, or the live part of the plane.
 * @param {string} rle
 * @returns {Board}
 */
export function fromRle(rle) {
  const match = rle.match(/^x = (\d+), y = (\d+), rule = ([^\s:]+)(?::([PT])\1,\2)?\n([^!]*)!/m);
  if (!match) throw new Error(`not a whole board: ${rle.slice(0, 200)}`);
  const [width, height] = [Number(match[1]), Number(match[2])];
  const cells = new Uint8Array(width * height);
  let [x, y] = [0, 0];
  for (const [, digits, tag] of match[5].matchAll(/(\d*)([bo$])/g)) {
    const count = Number(digits || 1);
    if (tag === "o") cells.fill(1, y * width + x, y * width + x + count);
    [x, y] = tag === "$" ? [0, y + count] : [x + count, y];
  }
  const generation = Number(rle.match(/Gen=(\d+)/)?.[1] ?? 0);
  return {
    width,
    height,
    rule: match[3],
    wrap: match[4] === "T",
    ...(match[4] ? {} : { isPlane: true }),
    generation,
    cells: cells.join(""),
  };
}
