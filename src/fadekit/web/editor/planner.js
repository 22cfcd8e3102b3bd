// Asks the server for a plan whenever the options or their files change. An older answer never replaces a newer one.

import { find } from "../player/dom.js";
import { openPlayable } from "../player/scenes.js";
import { TAB, ask } from "./api.js";

const PATIENCE_MS = 500; // a plan is left this long to finish before a newer one replaces it
const WATCH_MS = 250;

async function opened(plan) {
  return { ...plan, ...(await openPlayable(plan.playable)) };
}

export class Planner {
  #asked = null; // the latest request, as text
  #latest = 0; // its number
  #busy = false; // with a request that is still within its patience
  #stamp = null; // of the files, when the latest plan read them

  constructor(editor) {
    this.editor = editor;
    editor.subscribe(() => this.#consider());
    this.#watch();
  }

  get #request() {
    const { draft, recipes, beside } = this.editor;
    return { tab: TAB, table: draft.table, defaults: recipes.defaults, beside };
  }

  #consider() {
    if (!this.#busy && JSON.stringify(this.#request) !== this.#asked) this.#plan();
    find("#view").ariaBusy = this.#busy || this.editor.waiting;
  }

  async #plan() {
    const number = ++this.#latest;
    this.#asked = JSON.stringify(this.#request);
    this.#stamp = null;
    this.#busy = true;
    const timer = setTimeout(() => this.#settle(number, { waiting: true }), PATIENCE_MS);
    const answer = await ask("plan", this.#request).catch((refusal) => ({ refusal, stamp: "" }));
    const outcome = answer.refusal ? { refusal: answer.refusal } : { refusal: null, plan: await opened(answer.plan) };
    clearTimeout(timer);
    if (number === this.#latest) this.#stamp = answer.stamp;
    this.#settle(number, { ...outcome, waiting: false });
  }

  #settle(number, changes) {
    if (number !== this.#latest) return;
    this.#busy = false;
    this.editor.update(changes);
  }

  // A file that was caught half written is refused, and read again when it next changes.
  async #watch() {
    const { editor } = this;
    const [number, saves] = [this.#latest, editor.recipes];
    try {
      const { stamp, recipes } = await ask("watch", this.#request);
      if (editor.recipes === saves && JSON.stringify(recipes) !== JSON.stringify(saves)) this.#adopt(recipes);
      if (number === this.#latest && this.#stamp !== null && stamp !== this.#stamp) this.#plan();
    } catch (refusal) {
      this.#stamp = "";
      editor.update({ refusal });
    }
    setTimeout(() => this.#watch(), WATCH_MS);
  }

  // While fades.toml can't be read, what it last held stands.
  #adopt(recipes) {
    const { editor } = this;
    if (!recipes.problem) editor.adopt(recipes);
    else if (recipes.problem !== editor.recipes.problem) editor.adopt({ ...editor.recipes, problem: recipes.problem });
  }
}
