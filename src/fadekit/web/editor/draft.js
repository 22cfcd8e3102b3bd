// One fade as it is being edited: its table of options, as fades.toml would hold it, and the way back.

const MOST_UNDOS = 200;

const sorted = (table) => JSON.stringify(Object.entries(table ?? {}).sort());
export const sameTable = (a, b) => sorted(a) === sorted(b);

export class Draft {
  #gesture = null;

  // `saved` is the table that the file had when this draft began, or null for a new fade.
  constructor({ table, saved = null, undos = [], redos = [] }) {
    Object.assign(this, { table, saved, undos, redos });
  }

  get unsaved() {
    return this.saved === null || !sameTable(this.table, this.saved);
  }

  // Changes that belong to one gesture, such as a drag, are undone together.
  replace(table, gesture = null) {
    if (sameTable(table, this.table)) return;
    if (gesture === null || gesture !== this.#gesture) this.undos = [...this.undos, this.table].slice(-MOST_UNDOS);
    this.#gesture = gesture;
    this.redos = [];
    this.table = table;
  }

  undo() {
    this.#step(this.undos, this.redos);
  }

  redo() {
    this.#step(this.redos, this.undos);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.table);
    this.table = from.pop();
    this.#gesture = null;
  }
}
