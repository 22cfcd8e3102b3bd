// The header: which fade is open, undo and redo, and saving to fades.toml.

import { find } from "../player/dom.js";
import { ask } from "./api.js";
import { Draft } from "./draft.js";
import { stemOf } from "./exports.js";
import { showChoices } from "./inputs.js";

const dialog = find("#save-as");

// The file's version is offered only if this very fade was in the way.
function askForName(editor, refusal = null, name = editor.name) {
  find("#save-problem").textContent = refusal?.message ?? "";
  find("#take-theirs").hidden = !(refusal?.conflict && name === editor.name);
  if (dialog.open) return;
  find("#new-name").value = editor.draft.saved || refusal?.conflict ? `${editor.name}_2` : editor.name;
  dialog.showModal();
  find("#new-name").select();
}

const theirs = (editor) => new Map(editor.recipes.fades).get(editor.name);

// Gives the file as it then is, and the fade's table there, which lacks any options that were set aside.
async function write(editor, name, table, saved) {
  const recipes = await ask("save", { name, table, saved, defaults: editor.recipes.defaults });
  return { recipes, written: new Map(recipes.fades).get(name) };
}

async function saveInPlace(editor) {
  const { draft } = editor;
  const { table } = draft;
  const { recipes, written } = await write(editor, editor.name, table, draft.saved);
  if (draft.table === table) draft.table = written; // unless it was changed meanwhile
  draft.saved = written;
  editor.adopt(recipes);
}

// Two fades may not write one file, so a new fade's outputs take its name.
function renamed(out, before, name) {
  const [, folder, stem, extension] = /^(.*[:/\\])?(.*?)(\.[^.]*)?$/s.exec(out);
  const own = stem.includes(stemOf(before)) ? stem.replace(stemOf(before), stemOf(name)) : `${stem}_${stemOf(name)}`;
  return `${folder ?? ""}${own}${extension ?? ""}`;
}

// The work moves to a new fade, and the old one goes back to what the file has.
async function saveAs(editor, name) {
  const { draft, name: before } = editor;
  const outs = editor.values("out").map((out) => renamed(`${out}`, before, name));
  const { recipes, written } = await write(editor, name, outs.length ? { ...draft.table, out: outs } : draft.table, null);
  editor.drafts.delete(before);
  editor.drafts.set(name, new Draft({ table: written, saved: written }));
  editor.name = name;
  editor.adopt(recipes);
}

async function trySaving(editor, name) {
  try {
    await (name === editor.name ? saveInPlace(editor) : saveAs(editor, name));
    dialog.close();
  } catch (refusal) {
    if (refusal.conflict || dialog.open) askForName(editor, refusal, name);
    else editor.update({ unsavedBecause: { table: editor.draft.table, message: `Not saved: ${refusal.message}` } });
  }
}

function stateOf(editor) {
  const { draft, project, recipes, unsavedBecause } = editor;
  if (unsavedBecause?.table === draft.table && draft.unsaved) return [unsavedBecause.message, "alarm"];
  if (recipes.problem) return [recipes.problem, "alarm"];
  if (editor.waiting) return ["Planning…", "busy"];
  if (draft.saved === null) return [`Not yet in ${project.file}`, "unsaved"];
  return draft.unsaved ? ["Unsaved changes", "unsaved"] : [`Saved in ${project.file}`, ""];
}

function showHeader(editor) {
  const { draft, name } = editor;
  const label = (each, { unsaved }) => (unsaved && each !== name ? `${each} (unsaved)` : each);
  const [text, className] = stateOf(editor);
  document.title = `${draft.unsaved ? "• " : ""}${name} · fadekit`;
  showChoices(find("#fades"), [...editor.drafts].map(([each, other]) => [each, label(each, other)]), name);
  if (find("#state").textContent !== text) Object.assign(find("#state"), { textContent: text, title: text, className });
  find("#undo").ariaDisabled = !draft.undos.length;
  find("#redo").ariaDisabled = !draft.redos.length;
}

function press(editor, event) {
  const commands = {
    s: () => trySaving(editor, editor.name),
    y: () => editor.redo(),
    z: () => (event.shiftKey ? editor.redo() : editor.undo()),
  };
  const command = (event.ctrlKey || event.metaKey) && commands[event.key.toLowerCase()];
  if (!command || dialog.open) return;
  event.preventDefault();
  if (event.target.matches("[type=text]")) event.target.blur(); // so that what was typed counts
  command();
}

export function setUpSaving(editor) {
  find("#fades").onchange = ({ target }) => editor.update({ name: target.value });
  find("#undo").onclick = () => editor.undo();
  find("#redo").onclick = () => editor.redo();
  find("#save").onclick = () => trySaving(editor, editor.name);
  find("#open-save-as").onclick = () => askForName(editor);
  find("#cancel-save").onclick = () => dialog.close();
  find("#take-theirs").onclick = () => {
    if (theirs(editor)) editor.revert(editor.draft, theirs(editor));
    editor.update();
    dialog.close();
  };
  find("form", dialog).onsubmit = (event) => {
    event.preventDefault();
    trySaving(editor, find("#new-name").value.trim());
  };
  addEventListener("keydown", (event) => press(editor, event));
  editor.subscribe(() => showHeader(editor));
}
