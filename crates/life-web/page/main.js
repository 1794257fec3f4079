// Starts the page.

import { call } from "./connection.js";
import { setUpEngines } from "./engines.js";
import { setUpExamples } from "./examples.js";
import { setUpFiles } from "./files.js";
import { setUpKeys } from "./keys.js";
import { notify } from "./notice.js";
import { setUpPointer } from "./pointer.js";
import { setUpSettings } from "./settings.js";
import { setUpTools } from "./tools.js";
import { setUpTransport } from "./transport.js";
import { canvas, setUpViewport } from "./viewport.js";

// A command that the library refuses ends here, unless its caller has more to say.
window.onunhandledrejection = (event) => {
  event.preventDefault();
  notify(event.reason.message, "error");
};

async function start() {
  const { engines, patterns } = await call("start", canvas.transferControlToOffscreen());
  setUpEngines(engines);
  setUpTransport();
  setUpSettings();
  setUpTools(patterns);
  setUpViewport();
  setUpPointer();
  setUpKeys();
  setUpFiles();
  await setUpExamples();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) call("play");
}

start().catch((error) => {
  notify(`The page needs WebAssembly with SIMD, and could not start: ${error.message}`, "error");
});
