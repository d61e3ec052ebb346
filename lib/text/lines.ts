/** The lines of a text, each with its LF if it has one. A CR is part of its line. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Joins lines that have no LF yet, and ends each with one. */
export function joinLines(lines: readonly (string | number)[]): string {
  return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
}

/** The index of the first item that differs, or the shorter length if one starts the other. */
export function commonPrefix<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let index = 0;
  while (index < a.length && index < b.length && a[index] === b[index]) index++;
  return index;
}

/** How many items at the end of two lists or strings are identical. */
export function commonSuffix<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  const shorter = Math.min(a.length, b.length);
  let count = 0;
  while (count < shorter && a[a.length - 1 - count] === b[b.length - 1 - count]) count++;
  return count;
}
