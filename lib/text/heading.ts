import type { Cursor } from "./cursor.ts";
import type { Place } from "./input_error.ts";

const LONGEST = 60;
const MOST_LINES = 8;

// Rows of letters are data too, so a heading has to look like prose, not merely hold letters.
const HEADINGS = [
  /(^|[\s#*=[(])(inputs?|samples?|examples?|tests?|testcases?|stdin|copy)(copy)?($|[\s\d:#*=\])])/i,
  /^[\s#*=[]*[A-Z][a-z]{3,}(:|\s+[\p{L}\d#])/u, // "Chessboard Dance", "Data:"
  /[^\P{L}a-zA-Z]{2}/u, // a word in another script
  /^```\w*\s*$/, // a Markdown fence
];

function isHeading(line: string): boolean {
  const isText = !/[^\P{Cc}\t]|\uFFFD/u.test(line);
  return isText && line.trimEnd().length <= LONGEST && HEADINGS.some((form) => form.test(line));
}

/** Skips lines such as "Sample Input" above the data, and returns where the first one was. */
export function skipHeading(cursor: Cursor): Place | undefined {
  let first: Place | undefined;
  for (let lines = 0; lines < MOST_LINES && isHeading(cursor.peekLine(4 * LONGEST)); lines++) {
    first ??= cursor.place();
    cursor.skipLine();
  }
  return first;
}
