// The picture, as large as there is room for, and the second method beside it.

import { pixelUnder } from "../player/bitmap.js";
import { counted, find, percent, stamp } from "../player/dom.js";
import { Screen, evenScale, resizeAll } from "../player/screen.js";
import { onDrag, showRows } from "./inputs.js";
import { spellRanges } from "./ranges.js";

const GAP = 12; // between the pictures, as in page.css
const CAPTION = 22;

export class Stage {
  #root = find("#stage");
  #screens = [];
  #plan = null; // the one on show

  constructor(editor, palette) {
    Object.assign(this, { editor, palette });
    find("#fill").onchange = () => this.#arrange();
    find("#wide").onclick = () => (find("#wide").ariaPressed = find("main").classList.toggle("wide"));
    new ResizeObserver(() => this.#arrange()).observe(this.#root);
  }

  load(plan) {
    const { scene, fades } = plan;
    this.#plan = plan;
    this.#screens.length = Math.min(this.#screens.length, plan.methods.length);
    showRows(this.#root, plan.methods, () => this.#makeScreen(), (root, { method }, i) => {
      this.#screens[i].load(scene, fades[i]).canvas.ariaLabel = `The picture under ${method}`;
      find("figcaption", root).textContent = plan.methods.length > 1 ? method : "";
      this.#showRect(root, scene, this.editor.value("rect") && scene.rect);
    });
    this.#root.style.setProperty("--shape", `${plan.methods.length * scene.width} / ${scene.height}`);
    find("#subject").textContent = [
      scene.machine.title,
      `${+plan.hz.toFixed(2)} Hz`,
      plan.swatches.length ? counted(scene.rows.length, "entry", "entries") : "true colour",
    ].join(" · ");
    this.#arrange();
  }

  show(frame) {
    for (const screen of this.#screens) screen.show(frame);
  }

  #makeScreen() {
    const canvas = find("canvas", stamp("screen", this.#root));
    const screen = new Screen(canvas);
    this.#screens.push(screen);
    canvas.onpointermove = (event) => this.#point(this.#entriesUnder(screen, event));
    canvas.onpointerleave = () => this.#point([]);
    canvas.onclick = (event) => this.palette.apply(this.#entriesUnder(screen, event));
    onDrag(canvas, (down) => !this.#plan.absent.includes("rect") && this.#dragRect(canvas, down));
  }

  // Of the source. Pairing it with another picture can make several into one.
  #entriesUnder(screen, event) {
    return this.#plan.origins[screen.under(event)?.spot] ?? [];
  }

  #point(entries) {
    this.palette.mark(entries);
    find("#pointed").textContent = entries.length ? `entry ${spellRanges(entries)}` : "";
  }

  #dragRect(canvas, down) {
    const [left, top] = pixelUnder(canvas, down);
    return {
      move: (event) => {
        const [x, y] = pixelUnder(canvas, event);
        const rect = [Math.min(left, x), Math.min(top, y), Math.abs(x - left) + 1, Math.abs(y - top) + 1];
        if (rect[2] > 1 && rect[3] > 1) this.editor.change({ rect }, down);
      },
    };
  }

  #showRect(root, { width, height }, rect) {
    const outline = find(".rect", root);
    outline.hidden = !rect;
    if (!rect) return;
    const [x, y, across, down] = rect;
    Object.assign(outline.style, { left: percent(x / width), top: percent(y / height), width: percent(across / width), height: percent(down / height) });
  }

  // Two pictures go side by side or one above the other, whichever makes them larger.
  #arrange() {
    const count = this.#screens.length;
    if (!count) return;
    const { clientWidth: width, clientHeight: height } = this.#root;
    const caption = count > 1 ? CAPTION : 0;
    const share = (room) => (room + GAP) / count - GAP;
    const scaleIn = (across, down) => {
      const filling = Math.min(...this.#screens.map((screen) => screen.scaleToFill(across, down - caption)));
      return find("#fill").checked ? filling : evenScale(filling);
    };
    const abreast = scaleIn(share(width), height);
    const stacked = scaleIn(width, share(height));
    this.#root.classList.toggle("stacked", stacked > abreast);
    resizeAll(this.#screens, Math.max(abreast, stacked));
  }
}
