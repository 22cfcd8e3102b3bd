// The outputs of the fade: each can be downloaded, and one command writes them all.

import { commandBox } from "../player/command.js";
import { element, find, stamp } from "../player/dom.js";
import { post } from "./api.js";
import { show, showChoices, showRows } from "./inputs.js";

const RELEASE_MS = 60_000; // by when the browser has taken a download

// A fade's name, as the start of a file's.
export const stemOf = (name) => name.replace(/[^\p{L}\p{N}_-]+/gu, "_");

const outsOf = (editor) => editor.values("out").map(String);

function setOuts(editor, outs) {
  editor.change({ out: outs.length ? outs : undefined });
}

async function download(editor, index, button) {
  const note = find("#export-note");
  button.disabled = true;
  note.className = "hint";
  note.textContent = `Writing ${outsOf(editor)[index]}…`;
  try {
    const response = await post("download", { table: editor.draft.table, defaults: editor.recipes.defaults, index });
    const { name, notes } = JSON.parse(response.headers.get("Fadekit-File"));
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
    note.textContent = [`Downloaded ${name}.`, ...notes].join(" ");
  } catch (refusal) {
    note.className = "why";
    note.textContent = refusal.message;
  }
  button.disabled = false;
}

function makeRow(editor, index) {
  const [input, get, remove] = stamp("out", find("#outs")).children;
  input.onchange = () => setOuts(editor, outsOf(editor).with(index, input.value.trim()));
  get.onclick = () => download(editor, index, get);
  remove.onclick = () => setOuts(editor, outsOf(editor).toSpliced(index, 1));
}

function showExports(editor) {
  const { outputs } = editor.project;
  const command = editor.refusal || editor.waiting ? null : editor.plan?.export.command;
  showRows(find("#outs"), outsOf(editor), (index) => makeRow(editor, index), (row, out) => show(find("input", row), out));
  showChoices(find("#add-out"), [["", "Add an output…"], ...outputs.map(({ pattern, title }) => [pattern, title])]);
  if (find("#command code")?.textContent === command) return;
  find("#command").replaceChildren(command ? commandBox(command) : "There is none until the fade and its outputs are accepted.");
}

export function setUpExports(editor) {
  find("#folder").textContent = editor.project.folder;
  find("#open-export").onclick = () => {
    find("#export-note").textContent = "";
    find("#export").showModal();
  };
  find("#add-out").onchange = ({ target }) => setOuts(editor, [...outsOf(editor), target.value.replace("NAME", stemOf(editor.name))]);
  editor.subscribe(() => showExports(editor));
}
