// Controls, format characters, every space but the plain one, and the two marks used below.
const HIDDEN = /[\p{C}\p{Z}\uFFFD·␍]/gu;

function escape(character: string): string {
  if (character === " ") return " ";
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

/** One line, escaped, with each trailing space shown as a dot. */
export function visible(line: string): string {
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
