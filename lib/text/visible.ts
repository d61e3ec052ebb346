import { encode } from "./encoding.ts";
import { splitLines } from "./lines.ts";
import { counted } from "./words.ts";

// Format characters and every space but the plain one. They are listed, not named by their Unicode
// category, since snapshots hold the result and categories grow with each version of Node.
const FORMATS = String.raw`\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff0-\ufffb\u{110bd}\u{110cd}\u{13430}-\u{1343f}\u{1bca0}-\u{1bca3}\u{1d173}-\u{1d17a}\u{e0000}-\u{e007f}`;
const SPACES = String.raw`\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
// Unicode has promised never to change these four sets.
const FIXED = String.raw`\p{Cc}\p{Cs}\p{Co}\p{Noncharacter_Code_Point}`;
const HIDDEN = new RegExp(`[${FIXED}${FORMATS}${SPACES}\uFFFD·␍]`, "gu");

function escape(character: string): string {
  if (character === "\r") return "␍";
  if (character === "\t") return "\\t";
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  return code < 0x80 ? `\\x${hex.padStart(2, "0")}` : `\\u{${hex}}`;
}

/** Spells out what a terminal would hide or obey, so that any text is safe to print. */
export function escaped(text: string): string {
  return text.replace(HIDDEN, escape);
}

/** One line, escaped, with each trailing space as a dot, and each byte that is not UTF-8 as \xNN. */
export function visible(text: string): string {
  const line = text.replace(/[\udc80-\udcff]/gu, (kept) => `\\x${encode(kept)[0].toString(16)}`);
  let end = line.endsWith("\r") ? line.length - 1 : line.length;
  const lineEnd = line.slice(end);
  let dots = "";
  for (; line[end - 1] === " "; end--) dots += "·";
  return escaped(line.slice(0, end)) + dots + escaped(lineEnd);
}

/** The text, or its start and an ellipsis if it is longer than `width`. */
export function clipped(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** A short, escaped quotation for a message. */
export function quoted(text: string): string {
  return `'${escaped(clipped(text, 32))}'`;
}

/** Up to `most` lines of a text, safe to print. A count takes the place of the last if there are more. */
export function excerpt(text: string, most: number, width: number): string[] {
  const lines = splitLines(text);
  const kept = lines.length > most ? most - 1 : most;
  const shown = lines
    .slice(0, kept)
    .map((line) => clipped(visible(line.slice(0, 2 * width).replace(/\n$/, "")), width));
  return lines.length > kept ? [...shown, `… ${counted(lines.length - kept, "more line")}`] : shown;
}

/** A text under its title, for an error's message. */
export function exhibit(title: string, text: string, most = 5): string {
  return [`${title}:`, ...excerpt(text, most, 76)].join("\n  ");
}
