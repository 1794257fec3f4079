// Starts the page.

import { call } from "./connection.js";
import { setUpEngines } from "./engines.js";
import { loadFirstExample, setUpExamples } from "./examples.js";
import { setUpFiles } from "./files.js";
import { openLink, restore, setUpKeeping } from "./keep.js";
import { setUpKeys } from "./keys.js";
import { notify } from "./notice.js";
import { setUpPointer } from "./pointer.js";
import { setUpRule } from "./rule.js";
import { setUpSettings } from "./settings.js";
import { setUpTools } from "./tools.js";
import { setUpTransport } from "./transport.js";
import { canvas, setUpViewport } from "./viewport.js";

// A command that the library refuses ends here, unless its caller has more to say.
window.onunhandledrejection = (event) => {
  event.preventDefault();
  notify(event.reason.message, "error");
};

const { engines, patterns } = await call("start", canvas.transferControlToOffscreen());
setUpEngines(engines);
setUpTransport();
setUpSettings();
setUpRule();
setUpTools(patterns);
setUpViewport();
setUpPointer();
setUpKeys();
setUpFiles();
setUpExamples();
setUpKeeping();

const isRestored = await restore();
if (!isRestored) loadFirstExample();
call("clearHistory");
// A link's pattern comes on top of the visitor's own board, which Undo brings back.
const isLinked = await openLink();
const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
if (!isRestored && !isLinked && !isStill) call("play");
