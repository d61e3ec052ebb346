import { isSpace, ZERO } from "./ascii.ts";
import { InputError } from "./input_error.ts";
import { MarkerCursor } from "./marker_cursor.ts";
import { type Source, sourceOf } from "./source.ts";
import type { Alphabet, Bound, Range, Vocabulary } from "./terms.ts";
import { quoted } from "./visible.ts";
import { grouped } from "./words.ts";

const NOT_A_NUMBER = -1;

function span({ min, max }: Range): string {
  return `from ${grouped(min)} to ${grouped(max)}`;
}

/** Reads numbers, words and rows of symbols straight from bytes: no string is made per token. */
export class Scanner extends MarkerCursor {
  /** True if input is held to the contest's bounds instead of the limits. */
  readonly contestBounds: boolean;

  /** True if what is read will only be answered, and never written back. */
  isForAnswerOnly = false;

  constructor(source: Source, file: string, contestBounds: boolean) {
    super(source, file);
    this.contestBounds = contestBounds;
  }

  /** A whole number within a declared bound. */
  bounded(bound: Bound): number {
    const range = this.range(bound);
    const value = this.digits();
    if (value >= range.min && value <= range.max) return value;
    if (value === NOT_A_NUMBER) this.refuseNext(bound.what);
    return this.refuse(this.describe(bound));
  }

  /** Refuses the token last read if it is one too many of something that the input does not count. */
  checkCount(bound: Bound, count: number): void {
    if (count > this.range(bound).max) this.refuse(this.describe(bound), "more");
  }

  /** A whole number from 1 to `max`, such as a position or a coordinate. */
  ordinal(what: string, max: number): number {
    const value = this.digits();
    return value >= 1 && value <= max ? value : this.refuseOrdinal(what, max, value);
  }

  /** A list of those. A fault says which of them it is in. */
  ordinals(what: string, max: number, count: number): number[] {
    const values = new Array<number>(count);
    for (let i = 0; i < count; i++) {
      const value = this.digits();
      if (value < 1 || value > max) this.refuseOrdinal(`${what} ${i + 1} of ${count}`, max, value);
      values[i] = value;
    }
    return values;
  }

  /** A whole number of any size: a bigint only where a number would not be exact. */
  natural(what: string): number | bigint {
    const value = this.digits();
    if (value === NOT_A_NUMBER) this.refuseNext(`${what}, a whole number from 0 up`);
    return value <= Number.MAX_SAFE_INTEGER ? value : BigInt(this.token());
  }

  word<T>(words: Vocabulary<T>): T {
    return this.optional(words) ?? this.refuseNext(words.what);
  }

  /** Reads the next token only if it is one of the words. */
  optional<T>(words: Vocabulary<T>): T | undefined {
    if (!this.more()) return undefined;
    const { bytes, view, at } = this;
    for (let word = words.byFirstByte[bytes[at]]; word !== undefined; word = word.next) {
      if (
        (view.getInt32(at, true) & word.firstMask) === word.first &&
        (view.getInt32(at + 4, true) & word.secondMask) === word.second &&
        isSpace(bytes[at + word.length])
      ) {
        this.at = at + word.length;
        return word.value;
      }
    }
    return undefined;
  }

  /** Fills `row` from `from` up to `to` with symbols on one line, with or without spaces between. */
  symbols<T>(alphabet: Alphabet<T>, row: T[], from = 0, to = row.length): T[] {
    const { byByte } = alphabet;
    let filled = from;
    let line = 0;
    while (filled < to) {
      if (!this.more() || (filled > from && this.line !== line)) {
        if (filled === from) this.refuseNext(`${grouped(to - from)} ${alphabet.many}`);
        throw new InputError(this.previousTokenEnd(), ...tally(alphabet, to - from, filled - from));
      }
      line = this.line;
      const { bytes } = this;
      let { at } = this;
      for (; filled < to; at++) {
        const value = byByte[bytes[at]];
        if (value === undefined) break;
        row[filled++] = value;
      }
      this.at = at;
      if (!isSpace(bytes[at])) this.refuseInRow(alphabet, to - from, filled - from);
    }
    return row;
  }

  /** Refuses a symbol of the row last read: the one with `fromEnd` symbols after it. */
  refuseSymbol(fromEnd: number, expected: string, found: string): never {
    let at = this.at;
    while (at > 0 && fromEnd >= 0) if (!isSpace(this.bytes[--at])) fromEnd--;
    throw new InputError(this.place(at), expected, found);
  }

  private refuseInRow<T>(alphabet: Alphabet<T>, wanted: number, read: number): never {
    let extra = 0;
    while (alphabet.byByte[this.bytes[this.at + extra]] !== undefined) extra++;
    const place = this.place(this.at);
    if (extra > 0) throw new InputError(place, ...tally(alphabet, wanted, read + extra));
    const [character] = place.after;
    const expected = read < wanted ? alphabet.one : `only ${grouped(wanted)} ${alphabet.many}`;
    throw new InputError(place, expected, quoted(character));
  }

  /** Reads the next token only if it is all digits. Past 2⁵³ the value is merely large. */
  private digits(): number {
    if (!this.more()) return NOT_A_NUMBER;
    const { bytes } = this;
    let { at } = this;
    let value = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
      value = value * 10 + digit;
    }
    if (!isSpace(bytes[at])) return NOT_A_NUMBER;
    this.at = at;
    return value;
  }

  private refuseOrdinal(what: string, max: number, value: number): never {
    const expected = `${what}, a whole number ${span({ min: 1, max })}`;
    return value === NOT_A_NUMBER ? this.refuseNext(expected) : this.refuse(expected);
  }

  private range(bound: Bound): Range {
    return this.contestBounds ? bound.contest : bound.limit;
  }

  private describe(bound: Bound): string {
    const range = this.range(bound);
    const whose = range.max === bound.limit.max ? "the limit" : "the contest's bound";
    return `${bound.what} ${span(range)} (${whose})`;
  }
}

/** True if `read` is content with no input at all, as for a line of text that may be empty. */
export function readsNothing(read: (scanner: Scanner) => unknown): boolean {
  try {
    read(new Scanner(sourceOf(""), "", false));
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function tally<T>(alphabet: Alphabet<T>, wanted: number, found: number): [string, string] {
  return [`${grouped(wanted)} ${alphabet.many}`, grouped(found)];
}
