// Ways to tie an input to the editor, without disturbing what is being typed or dragged.

import { element } from "../player/dom.js";

const lastShown = new WeakMap();

// Shows a value, unless it is the one shown last time.
export function show(input, value) {
  const text = `${value ?? ""}`;
  const typedAlready = input.type === "number" && input.value !== "" && input.valueAsNumber === value;
  if (lastShown.get(input) !== text && !typedAlready) input.value = text;
  lastShown.set(input, text);
}

// Calls `changed(number, gesture)` as a number is typed or slid. An empty input gives undefined, unless it is required.
export function onNumber(input, changed) {
  let gesture = {};
  input.oninput = () => input.validity.valid && changed(input.value === "" ? undefined : input.valueAsNumber, gesture);
  input.onchange = () => {
    gesture = {};
    input.reportValidity();
  };
}

// `choices` are [value, label] pairs. A value that is not among them is added, so that it is never hidden.
export function showChoices(select, choices, value = "") {
  const known = choices.some(([each]) => each === `${value}`);
  const all = known ? choices : [...choices, [`${value}`, `${value}`]];
  if (lastShown.get(select) !== JSON.stringify(all)) {
    select.replaceChildren(...all.map(([each, label]) => element("option", { value: each }, label)));
  }
  lastShown.set(select, JSON.stringify(all));
  if (select.value !== `${value}`) select.value = value;
}

// Makes `parent` have a child for each item, keeping those that it has so that they keep the focus.
export function showRows(parent, items, make, fill) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) make(parent.children.length);
  items.forEach((item, i) => fill(parent.children[i], item, i));
}

// `begin(event)` may return { move, end }, which are called with each event of the drag.
export function onDrag(target, begin) {
  target.onpointerdown = (down) => {
    const drag = down.button === 0 && begin(down);
    if (!drag) return;
    down.stopPropagation();
    target.setPointerCapture(down.pointerId);
    const over = new AbortController();
    const finish = (event) => {
      over.abort();
      drag.end?.(event);
    };
    target.addEventListener("pointermove", (event) => drag.move?.(event), over);
    target.addEventListener("pointerup", finish, over);
    target.addEventListener("pointercancel", finish, over);
  };
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Calls `nudged(across, down)` for an arrow key: by one, or by ten with Shift.
export function onArrows(target, nudged) {
  target.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    nudged(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1)));
  });
}
