// What can be done to keyframes. Keyframe 0 is the start, and keyframe n is the end of leg n - 1.

import { clamp } from "../player/dom.js";
import { endOptions, framesOf, holdOptions, legOptions, lengthIsFixed, lengthOptions, readLegs, startOf } from "./legs.js";

export const endsOf = (editor) => [`${startOf(editor)}`, ...readLegs(editor).map(({ end }) => end)];
export const selectedIn = (editor) => Math.min(editor.selected, readLegs(editor).length);

// What the last plan made of a keyframe, if it has not changed since.
export function plannedEnd(editor, number) {
  return editor.plan?.ends.find(({ text }) => text === endsOf(editor)[number]);
}

export function setEnd(editor, number, end, gesture) {
  const legs = readLegs(editor);
  if (number > 0) {
    legs[number - 1].end = end;
    return editor.change(endOptions(legs), gesture);
  }
  const implied = end === "source" && !("from" in editor.recipes.defaults);
  editor.change({ from: implied ? undefined : end, ...endOptions(legs) }, gesture);
}

// Lengthens a leg, or its hold, at the expense of the next leg, so that later keyframes stay where they are.
function stretched(legs, index, part, by) {
  const [leg, next] = structuredClone(legs.slice(index, index + 2));
  const least = part === "hold" ? 0 : 1;
  const change = clamp(by, least - leg[part], next ? next.length - 1 : Infinity);
  leg[part] += change;
  if (next) next.length -= change;
  return legs.toSpliced(index, 2, ...(next ? [leg, next] : [leg]));
}

// `legs` are as they were when the gesture began.
export function moveKeyframe(editor, legs, number, by, gesture) {
  if (number === 0 || lengthIsFixed(editor)) return;
  editor.change(lengthOptions(editor, stretched(legs, number - 1, "length", by)), gesture);
}

export function stretchHold(editor, legs, number, by, gesture) {
  const changed = stretched(legs, number - 1, "hold", by);
  editor.change({ ...lengthOptions(editor, changed), ...holdOptions(editor, changed) }, gesture);
}

// Between the source and a colour, a mix of them lies on the path that the fade already takes.
function endBetween(editor, number, share) {
  const [before, after] = [plannedEnd(editor, number), plannedEnd(editor, number + 1)];
  const mix = (color, amount) => `mix(${color},${Math.round(100 * amount)}%)`;
  if (before?.kind === "source" && after?.kind === "color") return mix(after.color, share);
  if (before?.kind === "color" && after?.kind === "source") return mix(before.color, 1 - share);
  return before?.kind === "grayscale" || after?.kind === "grayscale" ? "source" : "grayscale";
}

// Splits the leg that `frame` is in. Outside every leg, adds one at the end.
export function addKeyframe(editor, frame) {
  const legs = readLegs(editor);
  const frames = framesOf(legs);
  const index = legs.findIndex(({ length }, i) => frame > frames[i + 1] - length && frame < frames[i + 1]);
  if (index < 0) {
    const last = legs.at(-1);
    legs.push({ end: last.end === "source" ? "black" : "source", length: last.length, hold: 0 });
  } else {
    const rest = frames[index + 1] - frame;
    const length = legs[index].length - rest;
    const end = endBetween(editor, index, length / legs[index].length);
    legs.splice(index, 1, { end, length, hold: 0 }, { ...legs[index], length: rest });
  }
  editor.selected = index < 0 ? legs.length : index + 1;
  editor.change(legOptions(editor, legs));
}

export const canRemove = (editor, number) => number > 0 && readLegs(editor).length > 1;

// The next leg takes over its time.
export function removeKeyframe(editor, number) {
  if (!canRemove(editor, number)) return;
  const legs = readLegs(editor);
  const [removed] = legs.splice(number - 1, 1);
  if (legs[number - 1]) legs[number - 1].length += removed.length + removed.hold;
  editor.change(legOptions(editor, legs));
}
