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

/** Breaks prose between words. A word that is too long for a line, such as a path, stays whole. */
export function wrapped(text: string, indent = ""): string[] {
  const lines = [""];
  for (const word of text.split(" ")) {
    const line = lines[lines.length - 1];
    if (line !== "" && line.length + 1 + word.length >= SCREEN.width) lines.push(indent + word);
    else lines[lines.length - 1] += line === "" ? word : ` ${word}`;
  }
  return lines;
}

/** How many rows of the screen some lines take. */
export function heightOf(lines: readonly string[]): number {
  return sum(lines, (line) =>
    Math.max(1, Math.ceil(stripVTControlCharacters(line).length / SCREEN.width)),
  );
}
