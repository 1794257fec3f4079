// Opening a file that is chosen, dropped or pasted, and saving one.

import { call } from "./connection.js";
import { button, element, find, input, isForField } from "./dom.js";
import { notify } from "./notice.js";
import { canvas } from "./viewport.js";

/**
 * @param {File | string | undefined} source
 * @param {string} [label] What to call it, unless it is a file.
 * @param {boolean} [isWork] Whether it takes the place of the board that is kept.
 */
export async function open(source, label = "the pasted pattern", isWork = true) {
  if (!source) return;
  if (source instanceof File) label = source.name;
  try {
    const { name, warnings } = await call("open", new Blob([source]), isWork);
    canvas.scrollIntoView({ block: "nearest" });
    const lines = [`Opened ${name ?? label}.`, ...warnings];
    notify(lines.join("\n"), warnings.length > 0 ? "warning" : "news");
  } catch (error) {
    notify(`${label}: ${error instanceof Error ? error.message : error}`, "error");
  }
}

/** @param {DataTransfer | null} data */
const contentOf = (data) => data?.files[0] ?? data?.getData("text/plain");

async function save() {
  const { rle, generation } = await call("save");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(rle);
  link.download = `life-${generation}.rle`;
  link.click();
  // The download reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function setUpFiles() {
  const chooser = input("file");
  button("save").onclick = save;
  button("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  };

  const dialog = find("#paste-dialog", HTMLDialogElement);
  const text = find("#text", HTMLTextAreaElement);
  button("paste").onclick = () => {
    dialog.showModal();
    text.select();
  };
  button("cancel").onclick = () => dialog.close();
  element("paste-form").onsubmit = () => open(text.value);
  document.addEventListener("paste", (event) => {
    if (!isForField(event)) open(contentOf(event.clipboardData));
  });
  // On Linux the middle button, which pans, would also paste the selection.
  document.onauxclick = document.onmouseup = (event) => {
    if (event.button === 1 && !isForField(event)) event.preventDefault();
  };

  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    dialog.close();
    open(contentOf(event.dataTransfer));
  };
}
