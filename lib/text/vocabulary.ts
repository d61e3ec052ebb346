// The symbols and the words that a problem tells the scanner to expect, as tables by byte.
import { encode } from "./encoding.ts";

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
  for (const [symbol, value] of Object.entries(values)) {
    if (!/^[!-~]$/.test(symbol)) throw new RangeError(`'${symbol}' is not one ASCII symbol`);
    byByte[symbol.charCodeAt(0)] = value;
  }
  return { one, many, byByte };
}

/** ASCII tokens that may come in either letter case, and the value of each. */
export interface Vocabulary<T> {
  /** As in "expected left, right or back". */
  what: string;
  /** The words that start with a byte, in either case, as a linked list. */
  byFirstByte: readonly (Word<T> | undefined)[];
}

/** A word packed into two halves of four bytes. Text matches a half if `text & mask` equals it. */
export interface Word<T> {
  length: number;
  first: number;
  firstMask: number;
  second: number;
  secondMask: number;
  value: T;
  next: Word<T> | undefined;
}

export const LONGEST_WORD = 8;

function packed(codes: Uint8Array, from: number): number {
  return codes.subarray(from, from + 4).reduce((bits, code, i) => bits | (code << (8 * i)), 0);
}

export function vocabulary<T>(what: string, values: Record<string, T>): Vocabulary<T> {
  const byFirstByte = Array.from({ length: 256 }, (): Word<T> | undefined => undefined);
  for (const [text, value] of Object.entries(values)) {
    if (text.length > LONGEST_WORD || !/^[!-~]+$/.test(text))
      throw new RangeError(`'${text}' is not one ASCII token of up to ${LONGEST_WORD} characters`);
    const lower = text.toLowerCase();
    const codes = encode(text.toUpperCase());
    // A letter's mask leaves out the one bit in which its two cases differ.
    const masks = codes.map((code, i) => 0xff ^ code ^ lower.charCodeAt(i));
    const word = {
      length: text.length,
      first: packed(codes, 0),
      firstMask: packed(masks, 0),
      second: packed(codes, 4),
      secondMask: packed(masks, 4),
      value,
      next: byFirstByte[codes[0]],
    };
    byFirstByte[codes[0]] = byFirstByte[lower.charCodeAt(0)] = word;
  }
  return { what, byFirstByte };
}
