import { CR, isLineEnd, isSpace, LF, lowerCase, MINUS, SPACE, TAB, ZERO } from "./ascii.ts";
import type { Bound, Range } from "./bound.ts";
import { decodeUtf8 } from "./encoding.ts";
import { InputError, type Place } from "./input_error.ts";
import { InputWindow, plainText, TOKEN_LIMIT } from "./input_window.ts";
import { type Source, sourceOf } from "./source.ts";
import { quoted } from "./visible.ts";
import type { Alphabet, Vocabulary } from "./vocabulary.ts";
import { grouped } from "./words.ts";

/** What `readUnless` gives in place of a value once the marker has been read. */
export const MARKER = Symbol("marker");

const NOT_A_NUMBER = -1;
const DASH_BYTES = 3;

/**
 * Reads tokens from a streamed input, and says where a fault is. Numbers, words and rows of symbols
 * come straight from bytes, since a string for each token would take most of the time.
 */
export class Scanner {
  /** The current line, from 1. */
  line = 1;
  /** True if input is held to the contest's bounds instead of the limits. */
  readonly contestBounds: boolean;
  /** True if what is read will only be answered, and never written back. */
  isForAnswerOnly = false;
  /** True to take missing last lines for empty ones, and no dash for a minus sign. */
  readsAsEarlierRelease = false;

  private readonly window: InputWindow;
  private bytes: Uint8Array = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);
  private at = 0;
  /** Where the token now being read, or last read, starts. */
  private start = 0;
  private end = 0;
  /** How many times the window has moved on. Positions from before a move are no longer valid. */
  private windows = 0;
  /** The whitespace since the last token that was in earlier windows. */
  private earlierGap = "";
  /** Where the last token of the earlier windows ended. */
  private lastTokenEnd: Place;
  /**
   * The last line that was read as an empty text. Reading one moves no position, so it is recorded
   * here.
   */
  private blankLine = 0;

  constructor(source: Source, file: string, contestBounds: boolean) {
    this.window = new InputWindow(source, file);
    this.lastTokenEnd = { file, line: 1, column: 1, before: "", after: "" };
    this.contestBounds = contestBounds;
  }

  // Moving through the input

  /** Moves to the next token. False at the end of the input. */
  more(): boolean {
    // Most tokens follow one space or one LF. This is short enough to be inlined where it is called.
    const { bytes, at } = this;
    const byte = bytes[at];
    if (at + 1 >= this.end || bytes[at + 1] <= SPACE || (byte !== SPACE && byte !== LF))
      return this.skipSpaces();
    if (byte === LF) this.line++;
    this.start = this.at = at + 1;
    return true;
  }

  private skipSpaces(): boolean {
    do {
      const { bytes, end } = this;
      for (let at = this.at; at < end; at++) {
        const byte = bytes[at];
        if (byte === LF) this.line++;
        else if (byte === CR) this.line += bytes[at + 1] === LF ? 0 : 1;
        else if (byte !== SPACE && byte !== TAB) {
          this.start = this.at = at;
          return true;
        }
      }
    } while (this.nextWindow());
    return false;
  }

  /** Up to `reach` bytes of the next token's line, from that token on, without reading them. */
  peekLine(reach: number): string {
    return this.more() ? this.window.text(this.at, this.window.lineEnd(this.at, reach)) : "";
  }

  skipLine(): void {
    this.at = this.window.lineEnd(this.at, Infinity);
  }

  private nextWindow(): boolean {
    this.at = this.end;
    this.lastTokenEnd = this.previousTokenEnd();
    const gap = this.gap();
    if (!this.window.advance()) return false;
    this.earlierGap = gap.slice(0, TOKEN_LIMIT);
    this.windows++;
    this.start = this.at = this.end = 0;
    this.takeWindow();
    return true;
  }

  /** Makes the window longer, for a look ahead. False at the end of the input. */
  private extend(): boolean {
    if (!this.window.extend()) return false;
    this.takeWindow();
    return true;
  }

  private takeWindow(): void {
    const fresh = this.end;
    this.bytes = this.window.bytes;
    this.view = new DataView(this.bytes.buffer);
    this.end = this.window.end;
    if (this.end - fresh > TOKEN_LIMIT && this.tokenEnd(fresh) - fresh > TOKEN_LIMIT) {
      this.passTo(fresh);
      this.start = fresh;
      this.refuse(`a token within the limit of ${grouped(TOKEN_LIMIT)} characters`, "a longer one");
    }
  }

  private passTo(position: number): void {
    this.line += this.window.lineEndsBetween(this.at, position);
    this.at = position;
  }

  /** The whitespace between the last token and the current position. */
  private gap(): string {
    let from = this.at;
    while (from > 0 && isSpace(this.bytes[from - 1])) from--;
    return (from === 0 ? this.earlierGap : "") + decodeUtf8(this.bytes.subarray(from, this.at));
  }

  private tokenEnd(at: number): number {
    while (at < this.end && !isSpace(this.bytes[at])) at++;
    return at;
  }

  // Numbers

  /** A whole number within a declared bound. */
  bounded(bound: Bound): number {
    const range = this.range(bound);
    const value = this.digits();
    if (value >= range.min && value <= range.max) return value;
    if (value === NOT_A_NUMBER) this.refuseNext(bound.what);
    return this.refuse(this.describe(bound));
  }

  /**
   * Refuses the token last read if `count` is over the bound. It is for items that have no count in
   * the input.
   */
  checkCount(bound: Bound, count: number): void {
    if (count > this.range(bound).max) this.refuse(this.describe(bound), "more");
  }

  /** A whole number from 1 to `max`, such as a position or a coordinate. */
  ordinal(what: string, max: number): number {
    const value = this.digits();
    return value >= 1 && value <= max ? value : this.refuseOrdinal(what, max, value);
  }

  /** Reads `count` such numbers. An error says which of them is wrong. */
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

  /** Reads the next token only if it is a whole number from `min` to `max`. If not, gives NaN. */
  integer(min: number, max: number): number {
    if (!this.more()) return NaN;
    const { bytes } = this;
    const first = this.at + this.signLength();
    let at = first;
    let size = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
      size = size * 10 + digit;
    }
    const value = first > this.at ? 0 - size : size;
    if (at === first || !isSpace(bytes[at]) || value < min || value > max) return NaN;
    if (size > Number.MAX_SAFE_INTEGER && BigInt(this.window.text(first, at)) !== BigInt(size))
      return NaN;
    this.at = at;
    return value;
  }

  /** Reads the next token as `anyToken` does, but with a dash or minus sign in front as "-". */
  numberToken(): string {
    if (!this.more() || this.signLength() < DASH_BYTES) return this.anyToken();
    const first = this.at + DASH_BYTES;
    this.at = this.tokenEnd(first);
    return `-${decodeUtf8(this.bytes.subarray(first, this.at))}`;
  }

  /** The bytes in the sign of a number that starts here. Statements often typeset it as a dash. */
  private signLength(): number {
    const { bytes, at } = this;
    if (bytes[at] === MINUS && bytes[at + 1] !== MINUS) return 1;
    if ((bytes[at] !== MINUS && bytes[at] < 0x80) || this.readsAsEarlierRelease) return 0;
    return /^[–−—]/.test(this.window.text(at, at + DASH_BYTES)) ? DASH_BYTES : 0;
  }

  /** Reads the next token only if it is all digits. Past 2⁵³ the value is not exact. */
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

  // Words and rows of symbols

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

  /** Reads the next token, whatever it is. Empty at the end of the input. */
  anyToken(): string {
    if (!this.more()) return "";
    const { bytes, start } = this;
    this.at = this.tokenEnd(start);
    if (this.at - start > 16) return decodeUtf8(bytes.subarray(start, this.at));
    let text = "";
    for (let at = start; at < this.at; at++) text += String.fromCharCode(bytes[at]);
    return text;
  }

  /** Reads the next token only if it is `length` bytes that all have a value, and gives those. */
  wholeToken(byByte: readonly (number | undefined)[], length: number): number[] | undefined {
    if (!this.more() || this.at + length > this.end) return undefined;
    const { bytes, at } = this;
    const values = new Array<number>(length);
    for (let i = 0; i < length; i++) {
      const value = byByte[bytes[at + i]];
      if (value === undefined) return undefined;
      values[i] = value;
    }
    if (!isSpace(bytes[at + length])) return undefined;
    this.at = at + length;
    return values;
  }

  /** Fills `row` from `from` up to `to` with symbols on one line, with or without spaces between. */
  symbols<T>(alphabet: Alphabet<T>, row: T[], from = 0, to = row.length): T[] {
    const { byByte } = alphabet;
    let filled = from;
    let line = 0;
    while (filled < to) {
      if (!this.more() || (filled > from && this.line !== line)) {
        if (filled === from) this.refuseNext(`${grouped(to - from)} ${alphabet.many}`);
        throw wrongLength(this.previousTokenEnd(), alphabet, to - from, filled - from);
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
    if (extra > 0) throw wrongLength(place, alphabet, wanted, read + extra);
    const [character] = place.after;
    const expected = read < wanted ? alphabet.one : `only ${grouped(wanted)} ${alphabet.many}`;
    throw new InputError(place, expected, quoted(character));
  }

  // Lines of text, which may be empty

  /** Reads on to the end of the next token's line, from its start or from one space after the last. */
  restOfLine(): string {
    if (!this.more()) return "";
    while (this.window.lineEnd(this.at, Infinity) === this.end && this.extend());
    let from = this.at;
    while (from > 0 && isSpace(this.bytes[from - 1]) && !isLineEnd(this.bytes[from - 1])) from--;
    const startsLine = from === 0 || isLineEnd(this.bytes[from - 1]);
    this.skipLine();
    return plainText(this.window.text(from, this.at)).slice(startsLine ? 0 : 1);
  }

  /** True if a line with no token on it has been passed over since the last thing read. */
  hasBlankLine(): boolean {
    this.more();
    return this.line > this.lineRead() + 1;
  }

  /** Reads an empty text, if the rest of this line, or else the next line, has no token. */
  skipEmptyText(isOnNextLine: boolean): boolean {
    const line = this.lineRead() + Number(isOnNextLine);
    if (line > this.lastLineBeforeToken()) return false;
    this.blankLine = line;
    return true;
  }

  /** Reads the next line if it has from `min` to `max` spaces and nothing else. */
  lineOfSpaces(min: number, max: number): string | undefined {
    const line = this.lineRead() + 1;
    if (line > this.lastLineBeforeToken()) return undefined;
    const text =
      this.gap()
        .split(/\r\n?|\n/)
        .at(line - this.previousTokenEnd().line) ?? "";
    if (!/^ +$/.test(text) || text.length < min || text.length > max) return undefined;
    this.blankLine = line;
    return text;
  }

  /** With no token left, this is the line that the input ends in. Later ones are missing, not empty. */
  private lastLineBeforeToken(): number {
    if (this.more()) return this.line - 1;
    return this.readsAsEarlierRelease ? Infinity : this.line;
  }

  /** The line of the last thing read, or 0. `more` may have looked further. */
  private lineRead(): number {
    const { line, column } = this.previousTokenEnd();
    return Math.max(this.blankLine, column === 1 ? 0 : line);
  }

  // Closing lines such as "0 0" or "END", which data may look like

  /**
   * Reads a marker, or else calls `read`. A marker that is typed exactly and ends its line is
   * always a marker. One in another letter case, or with more after it, is a marker only if `read`
   * refuses it. `mayBeBlank` says whether an empty line before the marker is data too.
   */
  readUnless<T>(
    marker: readonly string[],
    read: () => T,
    mayBeBlank: () => boolean,
  ): T | typeof MARKER {
    const end = this.markerEnd(marker);
    if (end < 0 || (this.hasBlankLine() && mayBeBlank())) return read();
    const { at, line, windows } = this;
    const isSure =
      decodeUtf8(this.bytes.subarray(at, end)).replace(/[ \t]+/g, " ") === marker.join(" ") &&
      this.endsLine(end);
    if (!isSure) {
      const lastLine = line + this.window.lineEndsBetween(at, end);
      const { column } = this.place(end);
      try {
        return read();
      } catch (error) {
        const isAtMarker =
          error instanceof InputError &&
          (error.line < lastLine || (error.line === lastLine && error.column <= column));
        if (!isAtMarker || this.windows !== windows) throw error;
        this.at = at;
        this.line = line;
      }
    }
    this.passTo(end);
    return MARKER;
  }

  /** Where the next tokens end if they are these in any letter case; or else -1. */
  private markerEnd(marker: readonly string[]): number {
    if (!this.more()) return -1;
    let { at } = this;
    for (const token of marker) {
      do while (at < this.end && isSpace(this.bytes[at])) at++;
      while (at === this.end && this.extend());
      for (let i = 0; i < token.length; i++)
        if (lowerCase(this.bytes[at++]) !== lowerCase(token.charCodeAt(i))) return -1;
      if (!isSpace(this.bytes[at])) return -1;
    }
    return at;
  }

  private endsLine(at: number): boolean {
    do while (at < this.end && isSpace(this.bytes[at]) && !isLineEnd(this.bytes[at])) at++;
    while (at === this.end && this.extend());
    return at === this.end || isLineEnd(this.bytes[at]);
  }

  // Places and refusals

  place(at = this.start): Place {
    return this.window.place(at, this.at, this.line);
  }

  /** Where a row or an input that stops short is reported. */
  previousTokenEnd(): Place {
    let at = this.at;
    while (at > 0 && isSpace(this.bytes[at - 1])) at--;
    return at > 0 ? this.place(at) : this.lastTokenEnd;
  }

  /** Refuses the token now being read, or last read. */
  refuse(expected: string, found = quoted(this.token())): never {
    throw new InputError(this.place(), expected, found);
  }

  /** Refuses whatever comes next, be it a token or the end of the input. */
  refuseNext(expected: string): never {
    if (this.more()) this.refuse(expected);
    const place = this.previousTokenEnd();
    const isEmpty = place.line === 1 && place.column === 1;
    throw new InputError(place, expected, isEmpty ? "an empty input" : "the end of the input");
  }

  /** The token now being read, or last read, as it was typed. */
  private token(): string {
    let end = this.tokenEnd(this.start);
    // The plain form of a dash ends in a space, which was never typed.
    while (this.window.isInsideCharacter(end)) end = this.tokenEnd(end + 1);
    return this.window.text(this.start, end);
  }
}

/** A line such as "0 0" or "END", as `readUnless` takes it. */
export function markerOf(line: string): string[] {
  if (!/^[ -~]*[!-~][ -~]*$/.test(line)) throw new RangeError(`'${line}' is not a line of ASCII`);
  return line.trim().split(/ +/);
}

/** True if `read` needs nothing but empty lines, as for a line of text that may be empty. */
export function readsBlankLines(read: (scanner: Scanner) => unknown): boolean {
  const scanner = new Scanner(sourceOf(""), "", false);
  // An input with no token, and as many line ends as are asked for.
  scanner.line = Number.MAX_SAFE_INTEGER;
  try {
    read(scanner);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function span({ min, max }: Range): string {
  return `from ${grouped(min)} to ${grouped(max)}`;
}

function wrongLength<T>(
  place: Place,
  alphabet: Alphabet<T>,
  wanted: number,
  found: number,
): InputError {
  return new InputError(place, `${grouped(wanted)} ${alphabet.many}`, grouped(found));
}
