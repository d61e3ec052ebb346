// Entries of format version 1 that no release writes any more, but that must still pass.
import { escaped } from "../text/visible.ts";

/** A refusal used to name another problem that the input would suit. */
const OTHER_PROBLEM = /(?<=\n== error\n.*) \(this looks like [a-z-]+ input\)$/m;

/** A character that was newer than Node's Unicode tables used to be escaped. */
function withNewCharacters(entry: string): string {
  return entry.replace(/\\u\{([0-9a-f]{3,5})\}/g, (_, hex: string) =>
    escaped(String.fromCodePoint(parseInt(hex, 16))),
  );
}

/** The row of an entry that holds its refusal: the place, and what it says there. */
const REFUSAL = /(?<=\n== error\n)(\| .*?:\d+:\d+: )(.*)/;

/**
 * Refusals that were reworded, as they were and as they are. Two are the same refusal if they match
 * a pair, with the same text in each group.
 */
const REWORDED: [old: RegExp, now: RegExp][] = [
  [
    /^expected an item \(.*\) that differs from those before; found otherwise in item (\d+)$/,
    /^expected distinct .*; found that (?:item|edge) (\d+) (?:\(\d+ \d+\) )?repeats /,
  ],
  [
    /^expected an item \(.*\) that is no less than the one before; found otherwise in item (\d+)$/,
    /^expected .* in ascending order; found that item (\d+) is less than /,
  ],
  [
    /^expected (.*); found that broken(?: by the end of (.*))?$/,
    /^expected (.*); found that this requirement fails(?: after reading (.*))?$/,
  ],
  [
    /^expected (.*); found that broken/,
    /^expected (.*); found (?:no path between vertices|the edge \d|[\d,]+ edges? for)/,
  ],
  // A token used to be quoted only up to its first dash.
  [/^(.*; found '[^–—]*)'$/, /^(.*; found '[^–—]*)[–—]/],
];

function isRewording(old: string, now: string): boolean {
  return REWORDED.some(([oldForm, newForm]) => {
    const before = oldForm.exec(old);
    const after = newForm.exec(now);
    return before && after && before.slice(1).join("\n") === after.slice(1).join("\n");
  });
}

/** The stored entry with its refusal in today's words, if that is the one in `entry`. */
function withNewWords(stored: string, entry: string): string {
  const now = REFUSAL.exec(entry)?.[2] ?? "";
  return stored.replace(REFUSAL, (row, place: string, old: string) =>
    isRewording(old, now) ? place + now : row,
  );
}

/** True if a stored entry is this one, as this or an earlier release wrote it. */
export function standsFor(stored: string, entry: string): boolean {
  if (stored === entry) return true;
  const migrated = withNewWords(stored.replace(OTHER_PROBLEM, ""), entry);
  return withNewCharacters(migrated) === withNewCharacters(entry);
}
