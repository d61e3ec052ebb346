import type { Cursor } from "./cursor.ts";
import type { Place } from "./input_error.ts";

const LONGEST = 60;
const MOST_LINES = 8;

// Rows of letters are data too, so a heading has to look like prose, not merely hold letters.
const HEADINGS = [
  /(^|[\s#*=[(])(inputs?|samples?|examples?|tests?|testcases?|stdin|copy)(copy)?($|[\s\d:#*=\])])/i,
  /^[\s#*=[]*[A-Z][a-z]{3,}(:|\s+[\p{L}\d#])/u, // "Chessboard Dance", "Data:"
  /^[A-Z]([a-z]{3,6}|[a-z]{8,})$/, // "Entrada", but not eight letters, which may be a board's row
  /[^\P{L}a-zA-Z]{2}/u, // a word in another script
  /^(```\w*|-{3,}|={3,})$/, // a Markdown fence or underline
];

/** Control bytes, a leading number, two numbers or two dots: skipping such a line could lose data. */
const DATA = /[^\P{Cc}\t]|\uFFFD|^\d|\d\D+\d|\.\./u;

function isHeading(text: string): boolean {
  const line = text.trimEnd();
  return line.length <= LONGEST && !DATA.test(line) && HEADINGS.some((form) => form.test(line));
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
