// The source's entries as swatches. A click, there or on the picture, applies the chosen tool.

import { clamp, element, find } from "../player/dom.js";
import { addCycle, cyclingRanges } from "./cycles.js";
import { onArrows, onDrag, showRows } from "./inputs.js";
import { between, parseRanges, spellRanges } from "./ranges.js";

const HINTS = {
  keep: "Click colours, here or in the picture, that must not fade.",
  only: "Click the colours that fade. All others are kept.",
  entries: "Click the colours that go in the table. Others are left out.",
  cycle: "Drag across the colours to rotate, or click the first and last.",
};

export class Palette {
  #root = find("#swatches");
  #focused = 0; // the one swatch that Tab stops at
  #marked = []; // entries being dragged over, pointed at, or waiting for the other end of a range
  #rangeStart = null;

  constructor(editor) {
    this.editor = editor;
    find("#tools").onchange = () => {
      this.#rangeStart = null;
      this.#show();
    };
    onDrag(this.#root, (down) => this.#drag(down));
    onArrows(this.#root, (across, down) => {
      const columns = getComputedStyle(this.#root).gridTemplateColumns.split(" ").length;
      this.#focused = clamp(this.#focused + across + down * columns, 0, this.#root.children.length - 1);
      this.#show();
      this.#root.children[this.#focused].focus();
    });
    editor.subscribe(() => this.#show());
  }

  get #tool() {
    return find("#tools :checked").value;
  }

  mark(entries) {
    this.#marked = this.#rangeStart === null ? entries : [this.#rangeStart, ...entries];
    [...this.#root.children].forEach((swatch, entry) => swatch.classList.toggle("marked", this.#marked.includes(entry)));
  }

  // The entries join the tool's list, or leave it if the first is there already.
  apply(entries) {
    const tool = this.#tool;
    if (!entries.length) return;
    if (tool === "cycle") return this.#cycle(entries);
    const listed = parseRanges(this.editor.value(tool));
    const leaving = listed.has(entries[0]);
    for (const entry of entries) leaving ? listed.delete(entry) : listed.add(entry);
    const none = tool === "keep" && tool in this.editor.recipes.defaults ? [] : undefined;
    this.editor.change({ [tool]: spellRanges(listed) || none });
  }

  #cycle(entries) {
    const ends = [this.#rangeStart ?? entries[0], ...entries];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    this.#rangeStart = low === high && this.#rangeStart === null ? low : null;
    this.mark([]);
    if (low < high) addCycle(this.editor, low, high);
  }

  #entryUnder({ clientX, clientY }) {
    return [...this.#root.children].indexOf(document.elementFromPoint(clientX, clientY));
  }

  #drag(down) {
    const first = this.#entryUnder(down);
    let entries = [first];
    return first >= 0 && {
      move: (event) => {
        if (this.#entryUnder(event) >= 0) entries = between(first, this.#entryUnder(event));
        this.mark(entries);
      },
      end: ({ type }) => {
        this.mark([]);
        if (type === "pointerup") this.apply(entries);
      },
    };
  }

  #makeSwatch(entry) {
    const onclick = ({ detail }) => detail === 0 && this.apply([entry]); // from the keyboard; a pointer's is a drag
    this.#root.appendChild(element("button", { type: "button", onclick })).dataset.arrows = "";
  }

  #show() {
    const { editor } = this;
    const swatches = editor.plan?.swatches ?? [];
    const [keep, only, taken] = ["keep", "only", "entries"].map((key) => parseRanges(editor.value(key)));
    const cycling = cyclingRanges(editor);
    for (const part of [this.#root, find("#tools")]) part.hidden = !swatches.length;
    find("#tool-hint").textContent = swatches.length ? HINTS[this.#tool] : (editor.plan?.noEntries ?? "");
    for (const field of document.querySelectorAll("#lists .field")) {
      const { keys: key } = field.dataset;
      field.classList.toggle("idle", key !== this.#tool && editor.value(key) === undefined);
    }
    this.#root.classList.toggle("many", swatches.length > 32);
    this.#focused = Math.max(0, Math.min(this.#focused, swatches.length - 1));
    showRows(this.#root, swatches, (entry) => this.#makeSwatch(entry), (swatch, color, entry) => {
      const states = {
        kept: keep.has(entry) || (only.size > 0 && !only.has(entry)),
        unused: !color,
        omitted: taken.size > 0 && !taken.has(entry),
        cycling: cycling.some(([low, high]) => entry >= low && entry <= high),
      };
      const names = Object.keys(states).filter((name) => states[name]);
      swatch.dataset.states = names.join(" ");
      swatch.style.setProperty("--color", color);
      swatch.title = swatch.ariaLabel = [`Entry ${entry}`, color, ...names].filter(Boolean).join(", ");
      swatch.tabIndex = entry === this.#focused ? 0 : -1;
    });
  }
}
