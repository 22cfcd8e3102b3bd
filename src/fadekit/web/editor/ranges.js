// Lists of entries as people write them: 0,16-31.

const MOST_ENTRIES = 4096;

export const between = (a, b) => Array.from({ length: Math.abs(b - a) + 1 }, (_, i) => Math.min(a, b) + i);

// Parts that aren't ranges are skipped; the server says what is wrong with them.
export function parseRanges(value) {
  const parts = `${value ?? ""}`.split(",").map((part) => part.split("-").map((number) => parseInt(number, 10)));
  const ranges = parts.filter((numbers) => numbers.every((number) => number < MOST_ENTRIES));
  return new Set(ranges.flatMap(([low, high = low]) => between(low, high)));
}

export function spellRanges(entries) {
  const runs = [];
  for (const entry of [...entries].sort((a, b) => a - b)) {
    if (runs.at(-1)?.high === entry - 1) runs.at(-1).high = entry;
    else runs.push({ low: entry, high: entry });
  }
  return runs.map(({ low, high }) => (low === high ? low : `${low}-${high}`)).join();
}
