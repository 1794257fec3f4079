// The field for the rule. Nothing is run under another rule than the one that it shows.

import { call, onStatus } from "./connection.js";
import { input } from "./dom.js";
import { notify } from "./notice.js";

const field = input("rule");
let [rule, revision] = ["", 0];

/** Gives the board any new rule that has been typed. A bad one stays in the field, to be mended. */
async function applyRule() {
  notify("");
  field.ariaInvalid = null;
  if (field.value === rule) return;
  field.value = rule = await call("setRule", field.value).catch((error) => {
    field.ariaInvalid = "true";
    call("pause");
    throw error;
  });
}

/**
 * As `call`, for a command that depends on the rule. It is not run while the rule is bad.
 * @type {typeof call}
 */
export const act = (name, ...args) => applyRule().then(() => call(name, ...args));

/**
 * The boundary comes first, since a rule that the plane refuses may suit a bounded board.
 * @param {import("./life_web.js").Boundary} boundary
 */
export const setBoundary = (boundary) => call("setBoundary", boundary).then(applyRule);

export function setUpRule() {
  field.onchange = applyRule;
  field.onkeydown = ({ key }) => {
    if (key === "Escape") field.value = rule;
    if (key === "Escape" || key === "Enter") applyRule().then(() => field.blur());
  };
  // A bad rule also gives way to that of a file, an example or an undo.
  onStatus((status) => {
    if (status.rule !== rule || (field.ariaInvalid && status.revision !== revision)) {
      [field.value, field.ariaInvalid] = [status.rule, null];
    }
    ({ rule, revision } = status);
  });
}
