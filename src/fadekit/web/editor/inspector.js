// The selected keyframe: what it shows, how long the fade takes to reach it, and how long it stays.

import { find } from "../player/dom.js";
import { onNumber, show, showChoices } from "./inputs.js";
import { canRemove, endsOf, plannedEnd, removeKeyframe, selectedIn, setEnd } from "./keyframes.js";
import { canHold, framesIn, holdOptions, inSeconds, lengthIsFixed, lengthOptions, readLegs, secondsOf } from "./legs.js";
import { Picker } from "./picker.js";

const DUSK = "#7080c0"; // a first tint, since black, the usual colour, would hide the picture
const SPELLINGS = {
  source: () => "source",
  grayscale: () => "grayscale",
  color: ({ color }) => color,
  multiply: ({ color }) => `multiply(${color})`,
  mix: ({ color, percent }) => `mix(${color},${percent}%)`,
};
const COLORED = ["color", "multiply", "mix"];

export class Inspector {
  // The keyframe as its controls show it. The colour and amount outlast a kind that has none.
  #end = { kind: "color", color: "#000000", percent: 50 };
  #described = null; // the keyframe's number and text when #end was last made to agree with it

  constructor(editor) {
    this.editor = editor;
    this.picker = new Picker((color, gesture) => this.#set({ color }, gesture));
    find("#kinds").onchange = ({ target }) => this.#setKind(target.value);
    find("#end").onchange = find("#end-file").onchange = ({ target }) => setEnd(editor, this.#number, target.value.trim() || "source");
    find("#remove-keyframe").onclick = () => removeKeyframe(editor, this.#number);
    find("#unit").onchange = ({ target }) => this.#setUnit(target.value);
    onNumber(find("#amount input"), (percent, gesture) => this.#set({ percent }, gesture));
    onNumber(find("#length"), (number, gesture) => this.#setLength(number, gesture));
    onNumber(find("#hold"), (hold, gesture) => editor.change(holdOptions(editor, this.#legsWith({ hold })), gesture));
    editor.subscribe(() => {
      this.#showEnd();
      this.#showTiming();
    });
  }

  get #number() {
    return selectedIn(this.editor);
  }

  #set(change, gesture) {
    Object.assign(this.#end, change);
    const text = SPELLINGS[this.#end.kind](this.#end);
    this.#described = `${this.#number} ${text}`;
    setEnd(this.editor, this.#number, text, gesture);
  }

  // A file must be chosen before anything changes.
  #setKind(kind) {
    const plain = ["#000000", "#ffffff"].includes(this.#end.color);
    if (kind !== "file") return this.#set(kind === "multiply" && plain ? { kind, color: DUSK } : { kind });
    this.#end.kind = kind;
    this.#showEnd();
  }

  #legsWith(change) {
    const legs = readLegs(this.editor);
    Object.assign(legs[this.#number - 1], change);
    return legs;
  }

  // With none, the length is the method's own, or that of a seamless loop.
  #setUnit(unit) {
    const { editor } = this;
    editor.change(unit ? lengthOptions(editor, readLegs(editor), unit === "seconds") : { frames: undefined, seconds: undefined });
  }

  #setLength(number, gesture) {
    const { editor } = this;
    const change = inSeconds(editor) ? { seconds: number, length: framesIn(editor, number) } : { length: number };
    editor.change(lengthOptions(editor, this.#legsWith(change)), gesture);
  }

  #showEnd() {
    const { editor } = this;
    const text = endsOf(editor)[this.#number];
    const planned = plannedEnd(editor, this.#number);
    if (planned && this.#described !== `${this.#number} ${text}`) {
      this.#described = `${this.#number} ${text}`;
      Object.assign(this.#end, planned);
    }
    const { kind, color, percent } = this.#end;
    find("#keyframe-title").textContent = this.#number ? `Keyframe ${this.#number}` : "Start";
    find("#remove-keyframe").hidden = !canRemove(editor, this.#number);
    find(`#kinds [value=${kind}]`).checked = true;
    show(find("#end"), text);
    find("#end-file").hidden = kind !== "file";
    showChoices(find("#end-file"), [["", "Choose…"], ...editor.project.files.map((file) => [file, file])], editor.project.files.includes(text) ? text : "");
    find("#amount").hidden = kind !== "mix";
    show(find("#amount input"), percent);
    find("#amount output").textContent = `${percent}%`;
    find("#picker").hidden = !(editor.plan && COLORED.includes(kind));
    if (!find("#picker").hidden) this.picker.show(editor.plan.scene.machine, editor.plan.master, color);
  }

  #showTiming() {
    const { editor } = this;
    const leg = readLegs(editor)[this.#number - 1];
    const seconds = inSeconds(editor);
    find("#timing").hidden = !leg;
    if (!leg) return;
    Object.assign(find("#length"), seconds ? { min: 0.001, step: "any" } : { min: 1, step: 1 });
    find("#length").disabled = find("#unit").disabled = lengthIsFixed(editor);
    find("#hold").disabled = !canHold(editor);
    find("#unit").value = seconds ? "seconds" : "frames";
    show(find("#length"), seconds ? secondsOf(editor, leg) : leg.length);
    show(find("#hold"), leg.hold);
  }
}
