// A field holds the control of one option, or of a few, and says why they are refused or set aside.
// One that is of no use, and not given, is hidden; but if it is marked data-explained, it stays to say why.
// An option that page.html has no control for gets a plain one that suits its kind.

import { element, find } from "../player/dom.js";
import { onNumber, show, showChoices } from "./inputs.js";

// Each makes a control, and gives the function that shows the option in it.
const CONTROLS = {
  choice(editor, { key, choices }, row) {
    const select = row.appendChild(element("select", { onchange: () => editor.change({ [key]: select.value || undefined }) }));
    return () => {
      const offered = editor.plan?.choices[key] ?? choices;
      const usual = editor.recipes.defaults[key] ?? editor.plan?.usual[key];
      const label = offered.find(([value]) => value === usual)?.[1] ?? usual;
      showChoices(select, [["", label ? `${label} (default)` : "default"], ...offered], editor.draft.table[key]);
    };
  },

  number(editor, { key, least }, row) {
    const input = row.appendChild(element("input", { type: "number", min: least ?? "", step: least === null ? "any" : 1 }));
    input.dataset.caret = "";
    onNumber(input, (number, gesture) => editor.change({ [key]: number }, gesture));
    return () => showOwn(editor, key, input);
  },

  switch(editor, { key }, row) {
    const off = () => (key in editor.recipes.defaults ? false : undefined);
    const input = row.appendChild(element("input", { type: "checkbox", onchange: () => editor.change({ [key]: input.checked || off() }) }));
    return () => (input.checked = Boolean(editor.value(key)));
  },

  text(editor, { key }, row) {
    const input = row.appendChild(element("input", { type: "text", spellcheck: false, autocomplete: "off" }));
    input.onchange = () => editor.change({ [key]: input.value.trim() || undefined });
    return () => showOwn(editor, key, input);
  },

  file(editor, option, row) {
    const showText = CONTROLS.text(editor, option, row);
    find("input", row).setAttribute("list", "files");
    return showText;
  },
};

// The fade's own value is text, and what would stand without it is the placeholder.
function showOwn(editor, key, input) {
  input.placeholder = editor.recipes.defaults[key] ?? editor.plan?.usual[key] ?? "";
  show(input, editor.draft.table[key]);
}

export function addControl(editor, option, parent) {
  const row = parent.appendChild(element("label", { className: "row", title: option.help }, element("span", {}, option.label)));
  editor.subscribe(CONTROLS[option.control](editor, option, row));
}

function addField(editor, option, parent) {
  const field = parent.appendChild(element("div", { className: "field" }));
  field.dataset.keys = option.key;
  addControl(editor, option, field);
}

function addPlainFields(editor) {
  const options = new Map(editor.project.options.map((option) => [option.key, option]));
  for (const parent of document.querySelectorAll("[data-plain]")) {
    for (const key of parent.dataset.plain.split(" ")) if (options.has(key)) addField(editor, options.get(key), parent);
  }
  for (const parent of document.querySelectorAll("[data-control]")) addControl(editor, options.get(parent.dataset.control), parent);
  for (const option of options.values()) {
    if (find(`.field[data-keys~="${option.key}"]`)) continue;
    addField(editor, option, find(option.output ? "#out-options" : "#more"));
  }
}

function showField(editor, field) {
  const { plan } = editor;
  const keys = field.dataset.keys.split(" ");
  const refusal = [editor.refusal, plan?.export.refusal].find((each) => keys.includes(each?.key));
  const aside = keys.map((key) => plan?.aside[key]).find(Boolean);
  const useless = (key) => plan?.absent.includes(key) || (aside && !("explained" in field.dataset));
  const absent = keys.every((key) => useless(key) && editor.value(key) === undefined);
  const why = find(":scope > .why", field);
  const text = refusal?.message ?? aside ?? "";
  field.hidden = absent && !refusal;
  field.classList.toggle("refused", Boolean(refusal));
  field.classList.toggle("aside", Boolean(aside) && !refusal);
  if (why.textContent === text) return;
  why.textContent = text;
  if (refusal) why.scrollIntoView({ block: "nearest" });
}

export function setUpFields(editor) {
  addPlainFields(editor);
  find("#files").append(...editor.project.files.map((value) => element("option", { value })));
  for (const field of document.querySelectorAll(".field")) {
    field.append(element("p", { className: "why", role: "status" }));
    editor.subscribe(() => showField(editor, field));
  }
}
