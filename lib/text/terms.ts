// The terms in which a problem tells the scanner what to expect.

/** A number's allowed range, declared once for the reader, the validator and the generators. */
export interface Bound {
  /** As in "expected a number of cards". */
  what: string;
  /** What the statement allows, and so what `--strict` accepts. Never past the limit. */
  contest: Range;
  /** What is accepted otherwise. */
  limit: Range;
}

export interface Range {
  min: number;
  max: number;
}

/** Single ASCII characters that stand in a row, and the value of each. */
export interface Alphabet<T> {
  /** As in "expected a flip (L or R)". */
  one: string;
  /** As in "expected 4 flips". */
  many: string;
  byByte: readonly (T | undefined)[];
}

export function alphabet<T>(one: string, many: string, values: Record<string, T>): Alphabet<T> {
  const byByte = Array.from({ length: 256 }, (): T | undefined => undefined);
  for (const [symbol, value] of Object.entries(values)) byByte[symbol.charCodeAt(0)] = value;
  return { one, many, byByte };
}

/** ASCII tokens that may come in either letter case, and the value of each. */
export interface Vocabulary<T> {
  /** As in "expected left, right or back". */
  what: string;
  /** Each word is listed under the code of its first letter, in both cases. */
  byFirstByte: readonly (readonly Word<T>[])[];
}

export interface Word<T> {
  lower: Uint8Array;
  upper: Uint8Array;
  value: T;
}

export function vocabulary<T>(what: string, values: Record<string, T>): Vocabulary<T> {
  const encoder = new TextEncoder();
  const words = Object.entries(values).map(([text, value]) => ({
    lower: encoder.encode(text.toLowerCase()),
    upper: encoder.encode(text.toUpperCase()),
    value,
  }));
  const byFirstByte = Array.from({ length: 256 }, (_, byte) =>
    words.filter(({ lower, upper }) => lower[0] === byte || upper[0] === byte),
  );
  return { what, byFirstByte };
}
