// All that the editor knows. Controls call its methods, and are told to show it again.

import { Draft, sameTable } from "./draft.js";

const STORAGE_KEY = "fadekit drafts";

export class Editor {
  drafts = new Map(); // by the fade's name
  beside = ""; // the second method
  selected = 1; // keyframe; 0 is the start
  plan = null; // the last good one
  refusal = null; // of the latest request, if it was refused
  waiting = false; // for a plan that is slow
  #listeners = [];

  // `project` is what the server offers, and `recipes` what fades.toml holds.
  constructor({ recipes, opening, ...project }) {
    this.project = project;
    this.name = opening.name;
    this.drafts.set(opening.name, new Draft(opening));
    this.#restore();
    this.adopt(recipes);
  }

  get draft() {
    return this.drafts.get(this.name);
  }

  // An option's value: the fade's own, or else the file's default.
  value(key) {
    return this.draft.table[key] ?? this.recipes.defaults[key];
  }

  // The same for an option that may have several values.
  values(key) {
    return [this.value(key) ?? []].flat();
  }

  // An option that is given undefined is removed.
  change(options, gesture = null) {
    const entries = Object.entries({ ...this.draft.table, ...options });
    this.draft.replace(Object.fromEntries(entries.filter(([, value]) => value !== undefined)), gesture);
    this.update();
  }

  undo() {
    this.draft.undo();
    this.update();
  }

  redo() {
    this.draft.redo();
    this.update();
  }

  // Takes in fades.toml as it now is. A fade with unsaved changes keeps them.
  adopt(recipes) {
    this.recipes = recipes;
    for (const [name, table] of recipes.fades) {
      const draft = this.drafts.get(name);
      if (!draft) this.drafts.set(name, new Draft({ table, saved: table }));
      else if (!draft.unsaved || sameTable(draft.table, table)) this.revert(draft, table);
    }
    const names = new Set(recipes.fades.map(([name]) => name));
    for (const [name, draft] of this.drafts) {
      if (names.has(name)) continue;
      if (draft.unsaved || name === this.name) draft.saved = null;
      else this.drafts.delete(name);
    }
    this.update();
  }

  // To what the file has. It can be undone.
  revert(draft, table) {
    draft.replace(table);
    draft.saved = table;
  }

  subscribe(listener) {
    this.#listeners.push(listener);
  }

  update(changes = {}) {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
    this.#store();
  }

  // The page's path is its token, so drafts come back for as long as this server runs.
  #store() {
    const { name, beside, selected } = this;
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ path: location.pathname, name, beside, selected, drafts: [...this.drafts] }));
  }

  #restore() {
    const { path, drafts, ...choices } = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
    if (path !== location.pathname) return;
    Object.assign(this, choices);
    this.drafts = new Map(drafts.map(([name, draft]) => [name, new Draft(draft)]));
  }
}
