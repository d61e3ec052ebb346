// Earlier releases wrote some snapshot entries differently. Those entries must still pass.
import { escaped } from "../text/visible.ts";

/** A refusal used to name another problem that the input would suit. */
const OTHER_PROBLEM = /(?<=\n== error\n.*) \(this looks like [a-z-]+ input\)$/m;

/** A character that was newer than Node's Unicode tables used to be escaped. */
function withNewCharacters(entry: string): string {
  return entry.replace(/\\u\{([0-9a-f]{3,5})\}/g, (_, hex: string) =>
    escaped(String.fromCodePoint(parseInt(hex, 16))),
  );
}

/** Matches an entry's error message. The groups are its FILE:LINE:COLUMN and its text. */
const REFUSAL = /(?<=\n== error\n)(\| .*?:\d+:\d+: )(.*)/;

/**
 * Error messages that were reworded, as pairs of the old form and the new. Two messages mean the
 * same if they match the two halves of a pair and capture the same text.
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

/** Puts the error message of `entry` into the stored entry, if it only rewords the stored one. */
function withNewWords(stored: string, entry: string): string {
  const now = REFUSAL.exec(entry)?.[2] ?? "";
  return stored.replace(REFUSAL, (row, place: string, old: string) =>
    isRewording(old, now) ? place + now : row,
  );
}

/** True if `stored` is `entry`, or is how an earlier release worded it. */
export function standsFor(stored: string, entry: string): boolean {
  if (stored === entry) return true;
  const migrated = withNewWords(stored.replace(OTHER_PROBLEM, ""), entry);
  return withNewCharacters(migrated) === withNewCharacters(entry);
}
