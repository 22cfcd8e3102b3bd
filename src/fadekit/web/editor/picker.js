// A colour picker that offers only the machine's colours: a square of shades under a hue, or its fixed palette.

import { bytesOf, hexOf, paintCanvas } from "../player/bitmap.js";
import { clamp, element, find, percent, within } from "../player/dom.js";
import { onDrag, onNumber, show, showRows } from "./inputs.js";

const SQUARE = [128, 48];
const MASTER_COLUMNS = 16; // as in controls.css; on the NES, a column is a hue
const bytesIn = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function fromHsv({ hue, saturation, value }) {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + hue / 60) % 6;
    return Math.round(255 * value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1)));
  });
}

// A gray has no hue of its own, so it takes `hue`.
function toHsv([red, green, blue], hue) {
  const most = Math.max(red, green, blue);
  const chroma = most - Math.min(red, green, blue);
  const sector = most === red ? green - blue : most === green ? blue - red + 2 * chroma : red - green + 4 * chroma;
  return { hue: chroma ? ((60 * sector) / chroma + 360) % 360 : hue, saturation: most && chroma / most, value: most / 255 };
}

// For each channel, the native value that is shown nearest to each byte.
function nearestLevels(machine) {
  return machine.channels.map(({ shown }, channel) => {
    const levels = Array.from(shown, (pixel) => bytesOf(pixel)[channel]);
    const nearest = (byte) => levels.reduce((best, level, value) => (Math.abs(level - byte) < Math.abs(levels[best] - byte) ? value : best), 0);
    return Array.from({ length: 256 }, (_, byte) => nearest(byte));
  });
}

export class Picker {
  #hsv = { hue: 220, saturation: 0, value: 0 };
  #color = null; // as hex
  #painted = null; // the machine and hue of the square

  // Calls `picked(hex, gesture)`.
  constructor(picked) {
    this.picked = picked;
    this.channels = ["R", "G", "B"].map((name) => {
      const input = element("input", { type: "number", min: 0, required: true });
      input.dataset.caret = "";
      onNumber(input, (_, gesture) => this.#typed(gesture));
      find("#channels").append(element("label", {}, name, input));
      return input;
    });
    onNumber(find("#hue"), (hue, gesture) => this.#move({ hue }, gesture));
    onDrag(find("#shades"), (down) => {
      const move = (event) => {
        const [across, below] = within(find("#shades"), event).map((share) => clamp(share, 0, 1));
        this.#move({ saturation: across, value: 1 - below }, down);
      };
      move(down);
      return { move };
    });
  }

  // `master` is the machine's fixed palette, if it has one.
  show(machine, master, color) {
    find("#master").hidden = !master.length;
    for (const part of ["#shades", "#hue", "#channels"]) find(part).hidden = master.length > 0;
    if (master.length) return this.#showMaster(master, color);
    if (machine.title !== this.machine?.title) Object.assign(this, { machine, levels: nearestLevels(machine) });
    if (color !== this.#color) this.#hsv = toHsv(bytesIn(color), this.#hsv.hue);
    this.#color = color;
    this.#snap(bytesIn(color)).forEach((value, channel) => {
      this.channels[channel].max = machine.channels[channel].shown.length - 1;
      show(this.channels[channel], value);
    });
    this.#showSquare();
  }

  #snap(bytes) {
    return bytes.map((byte, channel) => this.levels[channel][byte]);
  }

  #pixelAt(hsv) {
    return this.machine.pixel(this.#snap(fromHsv(hsv)));
  }

  #move(change, gesture) {
    Object.assign(this.#hsv, change);
    this.#color = hexOf(this.#pixelAt(this.#hsv));
    this.picked(this.#color, gesture);
  }

  #typed(gesture) {
    if (!this.channels.every(({ validity }) => validity.valid)) return;
    this.picked(hexOf(this.machine.pixel(this.channels.map((input) => input.valueAsNumber))), gesture);
  }

  #showSquare() {
    const { hue, saturation, value } = this.#hsv;
    const [width, height] = SQUARE;
    show(find("#hue"), Math.round(hue));
    Object.assign(find("#shades i").style, { left: percent(saturation), top: percent(1 - value), background: this.#color });
    if (this.#painted === `${this.machine.title} ${hue}`) return;
    this.#painted = `${this.machine.title} ${hue}`;
    const shade = (x, y) => this.#pixelAt({ hue, saturation: x / (width - 1), value: 1 - y / (height - 1) });
    paintCanvas(find("#shades canvas"), width, height, shade);
  }

  #showMaster(master, color) {
    const make = () => find("#master").append(element("button", { type: "button" }));
    showRows(find("#master"), master, make, (button, { index, word, hex }) => {
      Object.assign(button, { title: word, ariaLabel: `${word}, ${hex}`, ariaPressed: hex === color, onclick: () => this.picked(hex, null) });
      button.style.background = hex;
      button.style.setProperty("--column", (index % MASTER_COLUMNS) + 1);
    });
  }
}
