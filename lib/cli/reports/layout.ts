import { stripVTControlCharacters } from "node:util";
import { sum } from "../../machine/collections.ts";

/** Rows of cells as lines, with the columns aligned. */
export function columns(rows: readonly string[][], between = "  "): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => (widths[index] = Math.max(widths.at(index) ?? 0, cell.length)));
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index]))
      .join(between)
      .trimEnd(),
  );
}

export function indented(lines: readonly string[], by = "  "): string[] {
  return lines.flatMap((text) => text.split("\n")).map((line) => (line === "" ? "" : by + line));
}

/** A terminal of 80 by 24, less a row for the prompt. A report on a failure has to fit in it. */
export const SCREEN = { width: 80, height: 23 };

/** Breaks prose between words, and indents the lines after the first. A long path stays whole. */
export function wrapped(text: string, indent = ""): string[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only when needed
  const wordWrap = require("word-wrap") as typeof import("word-wrap");
  const wrap = (part: string, by: string): string[] =>
    wordWrap(part, { width: SCREEN.width - 1 - by.length, indent: by, trim: true }).split("\n");
  const [first] = wrap(text, "");
  const rest = text.slice(first.length).trim();
  return rest === "" ? [first] : [first, ...wrap(rest, indent)];
}

/** How many rows of the screen some lines take. */
export function heightOf(lines: readonly string[]): number {
  return sum(lines, (line) =>
    Math.max(1, Math.ceil(stripVTControlCharacters(line).length / SCREEN.width)),
  );
}
