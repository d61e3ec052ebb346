import { isLineEnd, isSpace, ZERO } from "./ascii.ts";
import { Cursor } from "./cursor.ts";
import { decode } from "./encoding.ts";

const MINUS = 45;

/** Text as `Scanner` sees it, with a blog's spaces, dots and dashes made plain. */
function plainText(text: string): string {
  return text
    .replace(/[\u00a0\u2007\u202f\u3000]/g, " ")
    .replaceAll("…", "...")
    .replace(/[–—]/g, "--");
}

/** Reads signed numbers, free tokens and whole lines: what no vocabulary can list beforehand. */
export class FieldCursor extends Cursor {
  /** The last line that was read as an empty text. Nothing else shows that it has been passed. */
  private blankLine = 0;

  /** Reads the next token only if it is a whole number from `min` to `max`. If not, gives NaN. */
  integer(min: number, max: number): number {
    if (!this.more()) return NaN;
    const { bytes } = this;
    const isNegative = bytes[this.at] === MINUS;
    const first = isNegative ? this.at + 1 : this.at;
    let at = first;
    let size = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) {
      size = size * 10 + digit;
    }
    const value = isNegative ? 0 - size : size;
    if (at === first || !isSpace(bytes[at]) || value < min || value > max) return NaN;
    if (size > Number.MAX_SAFE_INTEGER && BigInt(this.token()) !== BigInt(value)) return NaN;
    this.at = at;
    return value;
  }

  /** Reads the next token, whatever it is. Empty at the end of the input. */
  anyToken(): string {
    if (!this.more()) return "";
    const { bytes, start } = this;
    this.at = this.tokenEnd(start);
    if (this.at - start > 16) return decode(bytes.subarray(start, this.at));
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

  /** The line of the last thing read, or 0. `more` may have looked further. */
  private lineRead(): number {
    const { line, column } = this.previousTokenEnd();
    return Math.max(this.blankLine, column === 1 ? 0 : line);
  }

  /** True if a line with no token on it has been passed over since the last thing read. */
  hasBlankLine(): boolean {
    this.more();
    return this.line > this.lineRead() + 1;
  }

  /** Reads nothing, if that is all that is left of this line, or all that the next one holds. */
  skipNothing(isOnNextLine: boolean): boolean {
    const line = this.lineRead() + Number(isOnNextLine);
    if (this.more() && this.line <= line) return false;
    this.blankLine = line;
    return true;
  }

  /** Reads the next line if it has from `min` to `max` spaces and nothing else. */
  lineOfSpaces(min: number, max: number): string | undefined {
    if (!this.hasBlankLine()) return undefined;
    const line = this.lineRead() + 1;
    const text =
      this.gap()
        .split(/\r\n?|\n/)
        .at(line - this.previousTokenEnd().line) ?? "";
    if (!/^ +$/.test(text) || text.length < min || text.length > max) return undefined;
    this.blankLine = line;
    return text;
  }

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
}
