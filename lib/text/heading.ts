import type { Place } from "./input_error.ts";
import type { Scanner } from "./scanner.ts";

const LONGEST = 60;
const MOST_LINES = 8;

// Rows of letters are data too, so a heading has to look like prose, not merely hold letters.
const HEADINGS = [
  /(^|[\s#*=[(])(inputs?|samples?|examples?|tests?|testcases?|stdin|copy)(copy)?($|[\s\d:#*=\])])/i,
  /^[\s#*=[]*[A-Z][a-z]{3,}(:|\s+[\p{L}\d#])/u, // "Chessboard Dance", "Data:"
  /^[A-Z]([a-z]{3,6}|[a-z]{8,})$/, // "Entrada", but not eight letters, which may be a board's row
  // A word in another script. The ranges where Unicode adds scripts count as letters on every
  // version of Node.
  /([^\P{L}a-zA-Z]|[\u{10000}-\u{1cbff}]|[\u{1e100}-\u{1eeff}\u{20000}-\u{3ffff}]){2}/u,
  /^(```\w*|-{3,}|={3,})$/, // a Markdown fence or underline
];

/**
 * A line with a control byte, a leading number, two numbers or two dots may be data, so it is never
 * skipped.
 */
const DATA = /[^\P{Cc}\t]|\uFFFD|^\d|\d\D+\d|\.\./u;

function isHeading(text: string): boolean {
  const line = text.trimEnd();
  return line.length <= LONGEST && !DATA.test(line) && HEADINGS.some((form) => form.test(line));
}

/** Skips up to `most` lines such as "Sample Input", and returns where each was. */
export function skipHeadings(scanner: Scanner, most = MOST_LINES): Place[] {
  const places: Place[] = [];
  while (places.length < most && isHeading(scanner.peekLine(4 * LONGEST))) {
    places.push(scanner.place());
    scanner.skipLine();
  }
  return places;
}
