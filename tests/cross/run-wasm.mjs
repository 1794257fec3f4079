// @ts-check
// Runs the `main` of a wasm32-unknown-unknown test. A panic traps, which Node reports as an error.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
console.log(`wasm32: main returned ${process.exitCode}`);
