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
