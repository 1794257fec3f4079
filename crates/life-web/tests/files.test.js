// Files that are chosen, dropped and pasted.

import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { advance, boardOf, soupOf, toRle } from "./reference.js";
import { test } from "./visitor.js";

const RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

const GLIDER = { ...boardOf(3, 3, ".O./..O/OOO"), isPlane: true };

test("a glider opens from every format, on the board that the command gives it", async ({
  visitor,
}) => {
  for (const [name, content] of Object.entries({
    "a.rle": RLE,
    "a.rle.gz": gzipSync(RLE),
    "utf-16.rle": Buffer.from(`\ufeff${RLE}`, "utf16le"),
    "gzipped-but-not-so-named.rle": gzipSync(Buffer.from(`\ufeff${RLE}`, "utf16le").swap16()),
    "latin-1.rle": Buffer.from(`#C caf\xe9\n${RLE}`, "latin1"),
    "a.cells": "! A comment\r\n.O\r\n..O\r\nOOO\r\n",
    "105.lif": "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n",
    "106.lif": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "a.mc": "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "a.mcl": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A\n",
  })) {
    await visitor.button("Clear").click();
    await visitor.choose(name, content);
    await expect(visitor.message).toHaveText(`Opened ${name}.`);
    expect(await visitor.board(), name).toEqual(GLIDER);
  }
  for (const rows of ["0,1,0\n0,0,1\n1,1,1\n", "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]"]) {
    await visitor.button("Clear").click();
    await visitor.choose("rows", rows);
    await expect(visitor.message).toHaveText("Opened rows.");
    await visitor.button("Dismiss").click();
    expect(await visitor.board(), rows).toEqual(boardOf(3, 3, ".O./..O/OOO"));
  }
});

test("a file is dropped, and text is pasted", async ({ visitor, page, context }) => {
  const soup = { ...soupOf(33, 21), rule: "B36/S23", wrap: true, generation: 12 };
  const dataTransfer = await page.evaluateHandle((rle) => {
    const data = new DataTransfer();
    data.items.add(new File([rle], "dropped.rle"));
    return data;
  }, toRle(soup));
  await visitor.canvas.dispatchEvent("drop", { dataTransfer });
  await expect(visitor.message).toHaveText("Opened dropped.rle.");
  await visitor.button("Step forward").click();
  await visitor.reach(13);
  expect(await visitor.board()).toEqual(advance(soup, 1));

  await context.grantPermissions(["clipboard-write"]);
  const post = `[code]\n#N Glider\n${RLE}[/code]`;
  await page.evaluate((text) => navigator.clipboard.writeText(text), post);
  await page.keyboard.press("ControlOrMeta+v");
  await expect(visitor.message).toHaveText("Opened Glider.");
  expect(await visitor.board()).toEqual(GLIDER);

  await visitor.button("Paste…").click();
  await page.getByRole("textbox", { name: "Pattern text" }).fill(toRle(soup));
  await visitor.button("Open").click();
  await expect(visitor.message).toHaveText("Opened the pasted pattern.");
  expect(await visitor.board()).toEqual(soup);
});

test("a bad file gets the library's message, as text, and the board stays", async ({ visitor }) => {
  const soup = soupOf(40, 30);
  await visitor.open(soup);
  await visitor.choose("<b>bad.rle", "x = 3, y = 3\nbo$2bq$3o!");
  await expect(visitor.message).toHaveText(
    "<b>bad.rle: line 2, column 6: unexpected 'q': expected a count, `b`, `o`, `$` or `!`",
  );
  expect(await visitor.board()).toEqual(soup);

  /** @type {[Buffer, RegExp][]} */
  const others = [
    [gzipSync(RLE).subarray(0, 30), /the gzip data cannot be unpacked: .*truncated/],
    [gzipSync(Buffer.alloc((128 << 20) + 1, " ")), /the file is over the limit of 128 MiB/],
    [Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), /but a PNG image/],
    [Buffer.from("PK\x03\x04\x14\0"), /zip/i],
    [Buffer.concat([gzipSync("x = 3, y = 3\nbo$"), gzipSync("2bo$3o!")]), /cannot be unpacked/],
    [Buffer.alloc(0), /the file is empty/],
  ];
  for (const [content, message] of others) {
    await visitor.choose("other", content);
    await expect(visitor.message).toHaveText(message);
  }
  expect(await visitor.board()).toEqual(soup);

  await visitor.choose("cut.rle", "#N <i>Glider</i>\nx = 3, y = 3\nbo$2bo$3o");
  await expect(visitor.message).toHaveText(/^Opened <i>Glider<\/i>\.\s.*`!`/);
  expect(await visitor.board()).toEqual(GLIDER);
});
