// Colour cycling: the picture's own ranges, and others written LOW-HIGH:RATE.

import { find, stamp } from "../player/dom.js";
import { onNumber, show, showRows } from "./inputs.js";

const OWN = "file";
const USUAL_RATE = 8;
const NEW_RANGE = 4; // entries

const given = (editor) => editor.values("cycle").flatMap((specs) => `${specs}`.split(",")).map((spec) => spec.trim().toLowerCase());
const typed = (editor) => given(editor).filter((spec) => spec !== OWN);
const numbersIn = (spec) => (/(\d+)\s*-\s*(\d+)\s*:(.+)/.exec(spec) ?? []).slice(1).map(Number);

function write(editor, specs, own = given(editor).includes(OWN), gesture = null) {
  const all = own ? [OWN, ...specs] : specs;
  const none = "cycle" in editor.recipes.defaults ? [] : undefined;
  editor.change({ cycle: all.length > 1 ? all : (all[0] ?? none) }, gesture);
}

// The first and last entry of every range in use.
export function cyclingRanges(editor) {
  const own = given(editor).includes(OWN) ? (editor.plan?.ranges ?? []) : [];
  return [...own, ...typed(editor)].map(numbersIn);
}

export function addCycle(editor, low, high) {
  write(editor, [...typed(editor), `${low}-${high}:${USUAL_RATE}`]);
}

function makeRow(editor, index) {
  const row = stamp("cycle", find("#cycles"));
  const inputs = [...row.querySelectorAll("input")];
  for (const input of inputs) {
    onNumber(input, (_, gesture) => {
      const [low, high, rate] = inputs.map(({ value }) => value);
      write(editor, typed(editor).with(index, `${low}-${high}:${rate}`), undefined, gesture);
    });
  }
  find("button", row).onclick = () => write(editor, typed(editor).toSpliced(index, 1));
}

function showCycles(editor) {
  const own = editor.plan?.ranges ?? [];
  const checkbox = find("#own-cycles input");
  checkbox.checked = given(editor).includes(OWN);
  find("#own-cycles").hidden = !own.length && !checkbox.checked;
  find("#own-cycles span").textContent = `The picture's own: ${own.map((spec) => spec.split(":")[0]).join(", ") || "none"}`;
  showRows(find("#cycles"), typed(editor), (index) => makeRow(editor, index), (row, spec) => {
    row.querySelectorAll("input").forEach((input, i) => show(input, numbersIn(spec)[i]));
  });
}

export function setUpCycles(editor) {
  find("#own-cycles input").onchange = ({ target }) => write(editor, typed(editor), target.checked);
  find("#add-cycle").onclick = () => {
    const last = (editor.plan?.swatches.length ?? NEW_RANGE) - 1;
    addCycle(editor, Math.max(0, last + 1 - NEW_RANGE), last);
  };
  editor.subscribe(() => showCycles(editor));
}
