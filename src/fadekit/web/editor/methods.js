// The method with its own options, written NAME:KEY=VALUE,..., and the second method to play beside it.

import { element, find } from "../player/dom.js";
import { showChoices, showRows } from "./inputs.js";

function chosen(editor) {
  const [name, options = ""] = `${editor.value("method") ?? ""}`.toLowerCase().split(":");
  return { name: name.trim(), options: Object.fromEntries(options.split(",").filter(Boolean).map((each) => each.split("="))) };
}

function setOption(editor, key, value) {
  const { name, options } = chosen(editor);
  const given = Object.entries({ ...options, [key]: value }).filter(([, each]) => each);
  editor.change({ method: given.length ? `${name}:${given.map((pair) => pair.join("="))}` : name });
}

// Those that don't suit the fade can't be chosen, and their titles say why.
function showMethods(editor, select, none, value) {
  const { methods } = editor.project;
  showChoices(select, [["", none], ...methods.map(({ name }) => [name, name])], value);
  for (const option of select.options) {
    const why = editor.plan?.unsuited[option.value];
    option.disabled = Boolean(why);
    option.title = why ?? methods.find(({ name }) => name === option.value)?.title ?? "";
  }
}

function showOptions(editor) {
  const { name, options } = chosen(editor);
  const offered = editor.project.methods.find((method) => method.name === name)?.options ?? {};
  const parent = find("#method-options");
  const make = () => parent.append(element("label", { className: "row" }, element("span"), element("select")));
  showRows(parent, Object.entries(offered), make, ({ children: [label, select] }, [key, values]) => {
    label.textContent = key;
    select.onchange = () => setOption(editor, key, select.value);
    showChoices(select, [["", "default"], ...values.map((value) => [value, value])], options[key]);
  });
}

export function setUpMethods(editor) {
  find("#method").onchange = ({ target }) => editor.change({ method: target.value || undefined });
  find("#beside").onchange = ({ target }) => editor.update({ beside: target.value });
  editor.subscribe(() => {
    const usual = editor.recipes.defaults.method ?? editor.plan?.usual.method;
    showMethods(editor, find("#method"), usual ? `${usual} (default)` : "default", "method" in editor.draft.table ? chosen(editor).name : "");
    showMethods(editor, find("#beside"), "nothing", editor.beside);
    find("#method").disabled = Boolean(editor.plan?.aside.method);
    showOptions(editor);
  });
}
