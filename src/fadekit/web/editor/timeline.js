// The timeline: a ruler, the colours over time, the keyframes with their holds, and the playhead.

import { counted, element, find, percent, stamp, within } from "../player/dom.js";
import { paintStrip, spread } from "../player/strip.js";
import { onArrows, onDrag, showRows } from "./inputs.js";
import { addKeyframe, endsOf, moveKeyframe, plannedEnd, removeKeyframe, selectedIn, stretchHold } from "./keyframes.js";
import { canHold, durationOf, framesOf, lengthIsFixed, readLegs } from "./legs.js";

const HEADROOM = 1.15; // the timeline is longer than the fade, to leave room to drag the last keyframe
const TICK_PIXELS = 70;
const MOST_ROWS = 32;
const DRAG_PIXELS = 3; // less is a click

// 1, 2 or 5 times a power of ten.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((step) => step >= least);
}

export class Timeline {
  #root = find("#timeline");
  #span = 1; // the frames from one side to the other
  #dragging = false; // during which the span keeps still
  #painted = null; // the plan in the strip

  constructor(editor, clock) {
    Object.assign(this, { editor, clock });
    const scrub = (event) => clock.seek(this.#frameUnder(event));
    onDrag(this.#root, (down) => {
      scrub(down);
      return { move: scrub };
    });
    this.#root.ondblclick = (event) => event.target.closest("button") || addKeyframe(editor, this.#frameUnder(event));
    find("#add-keyframe").onclick = () => addKeyframe(editor, clock.frame);
    editor.subscribe(() => this.#show());
    new ResizeObserver(() => this.#show()).observe(this.#root);
  }

  showPlayhead(frame) {
    find("#playhead").style.left = this.#place(frame);
  }

  // Frame k spans k to k + 1, as in the strip, and is marked in its middle.
  #place(frame) {
    return percent((frame + 0.5) / this.#span);
  }

  #frameUnder(event) {
    return Math.floor(within(this.#root, event)[0] * this.#span);
  }

  #show() {
    const legs = readLegs(this.editor);
    if (!this.#dragging) this.#span = (durationOf(legs) + 1) * HEADROOM;
    this.#showRuler();
    this.#showStrip();
    this.showPlayhead(this.clock.frame);
    const make = (number) => this.#makeKeyframe(number);
    showRows(find("#keyframes"), framesOf(legs), make, (root, frame, number) => this.#showKeyframe(root, frame, number, legs[number - 1]));
  }

  #showRuler() {
    const step = roundStep((this.#span * TICK_PIXELS) / Math.max(1, this.#root.clientWidth));
    const frames = Array.from({ length: Math.ceil((0.98 * this.#span - 0.5) / step) }, (_, i) => i * step);
    find("#ruler").replaceChildren(...frames.map((frame) => element("span", { style: `left: ${this.#place(frame)}` }, frame)));
  }

  #showStrip() {
    const { plan } = this.editor;
    if (!plan) return;
    const { scene, fades: [fade] } = plan;
    find("#strip").style.width = percent((fade.duration + 1) / this.#span);
    if (plan === this.#painted) return;
    this.#painted = plan;
    const rows = spread(scene.rows.length, MOST_ROWS).map((row) => scene.rows[row]);
    paintStrip(find("#strip canvas"), scene, fade, rows);
  }

  #makeKeyframe(number) {
    const { editor } = this;
    const root = stamp("keyframe", find("#keyframes"));
    const key = find(".key", root);
    key.onclick = ({ detail }) => this.#select(number, detail === 0);
    key.addEventListener("keydown", (event) => ["Delete", "Backspace"].includes(event.key) && removeKeyframe(editor, number));
    this.#makeDraggable(key, number, moveKeyframe);
    this.#makeDraggable(find(".hold", root), number, stretchHold);
  }

  // While paused, the picture shows the keyframe that is being changed.
  #select(number, byKeyboard) {
    const { editor, clock } = this;
    editor.update({ selected: number });
    if (!clock.playing) clock.seek(framesOf(readLegs(editor))[number]);
    if (byKeyboard) find("#kinds :checked").focus();
  }

  #makeDraggable(handle, number, move) {
    const { editor } = this;
    onArrows(handle, (across) => across && move(editor, readLegs(editor), number, across));
    onDrag(handle, (down) => {
      const legs = readLegs(editor);
      const framesPerPixel = this.#span / this.#root.clientWidth;
      editor.update({ selected: number });
      return {
        move: ({ clientX }) => {
          this.#dragging ||= Math.abs(clientX - down.clientX) > DRAG_PIXELS;
          if (this.#dragging) move(editor, legs, number, Math.round((clientX - down.clientX) * framesPerPixel), down);
        },
        end: () => {
          this.#dragging = false;
          this.#show();
        },
      };
    });
  }

  #showKeyframe(root, frame, number, { length, hold } = { length: 0, hold: 0 }) {
    const { editor } = this;
    const [key, handle] = root.querySelectorAll("button");
    const colors = plannedEnd(editor, number)?.colors;
    root.style.setProperty("--at", this.#place(frame));
    root.style.setProperty("--length", percent(length / this.#span));
    root.style.setProperty("--hold", percent(hold / this.#span));
    if (colors) root.style.setProperty("--colors", [colors[0], ...colors].join());
    root.classList.toggle("fixed", number === 0 || lengthIsFixed(editor));
    key.title = key.ariaLabel = `${number ? `Keyframe ${number}` : "Start"}: ${endsOf(editor)[number]}, on frame ${frame}`;
    key.ariaPressed = number === selectedIn(editor);
    handle.hidden = number === 0 || !canHold(editor);
    handle.ariaLabel = `Hold after keyframe ${number}: ${counted(hold, "frame")}`;
    find(".length", root).replaceChildren(number ? element("span", {}, counted(length, "frame")) : "");
    find(".held", root).textContent = hold ? `hold ${hold}` : "";
  }
}
