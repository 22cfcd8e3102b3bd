// The fade's keyframes and the time between them, read from its options and written back to them.
// A leg has the `end` that it leads to, its `length` and then its `hold`, both in frames.

const USUAL_LENGTH = 32; // until a plan says

const hzOf = (editor) => editor.plan?.hz ?? 60;

export const inSeconds = (editor) => !("frames" in editor.draft.table) && editor.value("seconds") !== undefined;
export const lengthIsFixed = (editor) => Boolean(editor.plan?.aside.frames);
export const canHold = (editor) => !editor.plan?.aside.hold;
export const startOf = (editor) => editor.value("from") ?? "source";

// An option has a number for each leg, or one for all.
function numberFor(editor, key, leg) {
  const numbers = editor.values(key).flatMap((value) => `${value}`.split(",")).map(Number);
  const number = numbers[numbers.length === 1 ? 0 : leg];
  return Number.isFinite(number) ? number : undefined;
}

function lengthOf(editor, leg) {
  const planned = editor.plan?.lengths[leg] ?? USUAL_LENGTH;
  if (lengthIsFixed(editor)) return planned;
  if (!inSeconds(editor)) return numberFor(editor, "frames", leg) ?? planned;
  const seconds = numberFor(editor, "seconds", leg);
  return seconds === undefined ? planned : framesIn(editor, seconds);
}

export const framesIn = (editor, seconds) => Math.max(1, Math.round(seconds * hzOf(editor)));

export function readLegs(editor) {
  const given = editor.values("to");
  const ends = given.length ? given : [editor.value("from") === undefined ? (editor.plan?.usual.to ?? "black") : "source"];
  return ends.map((end, leg) => ({
    end: `${end}`,
    length: lengthOf(editor, leg),
    seconds: inSeconds(editor) ? numberFor(editor, "seconds", leg) : undefined,
    hold: (canHold(editor) && numberFor(editor, "hold", leg)) || 0,
  }));
}

// The seconds that were typed, if they still give the leg's length, or else the fewest digits that do.
export function secondsOf(editor, { length, seconds }) {
  const exact = length / hzOf(editor);
  const candidates = [seconds, ...[1, 2, 3].map((digits) => Number(exact.toFixed(digits)))];
  return candidates.find((each) => each > 0 && framesIn(editor, each) === length);
}

const oneIfAlike = (values) => (new Set(values).size === 1 ? values[0] : values);

export function endOptions(legs) {
  return { to: legs.length === 1 ? legs[0].end : legs.map(({ end }) => end) };
}

export function lengthOptions(editor, legs, seconds = inSeconds(editor)) {
  if (seconds) return { frames: undefined, seconds: oneIfAlike(legs.map((leg) => secondsOf(editor, leg))) };
  return { seconds: undefined, frames: oneIfAlike(legs.map(({ length }) => length)) };
}

export function holdOptions(editor, legs) {
  const needed = legs.some(({ hold }) => hold) || "hold" in editor.recipes.defaults;
  return { hold: needed ? oneIfAlike(legs.map(({ hold }) => hold)) : undefined };
}

// For when legs are added or removed.
export function legOptions(editor, legs) {
  const lengths = lengthIsFixed(editor) ? { frames: undefined, seconds: undefined } : lengthOptions(editor, legs);
  return { ...endOptions(legs), ...lengths, ...holdOptions(editor, legs) };
}

// The frame of each keyframe, the start included.
export function framesOf(legs) {
  const frames = [0];
  legs.forEach(({ length }, i) => frames.push(frames[i] + (legs[i - 1]?.hold ?? 0) + length));
  return frames;
}

export const durationOf = (legs) => framesOf(legs).at(-1) + legs.at(-1).hold;
