import { CR, CTRL_Z, isLineEnd, isSpace, LF, SPACE } from "./ascii.ts";
import { decodeUtf8 } from "./encoding.ts";
import { CONTEXT, type Place } from "./input_error.ts";
import { asUtf8, CHUNK, type Source } from "./source.ts";
import { LONGEST_WORD } from "./terms.ts";
import { plainTypography } from "./typography.ts";

/** The longest run of bytes with no space in it. */
export const TOKEN_LIMIT = 1_000_000;

/** Bytes past the end that a scanner may look at. */
const PADDING = LONGEST_WORD;

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/**
 * The part of an input that is in memory: whole lines, or whole tokens of a very long line.
 * So no token, character or CRLF is ever split, and a scanner need not care where reads end.
 */
export class Window {
  /** The text with plain typography. Every token in it is followed by a space of some kind. */
  bytes: Uint8Array = new Uint8Array(0);
  end = 0;

  private raw = new Uint8Array(0);
  private filled = 0;
  private ended = false;
  /** Characters of the window's first line that earlier windows held. */
  private skippedColumns = 0;
  private readonly source: Source;
  private readonly file: string;

  constructor(source: Source, file: string) {
    this.source = asUtf8(source);
    this.file = file;
  }

  /** Moves on to the next part of the input. False if there is none. */
  advance(): boolean {
    if (this.ended) return false;
    this.skippedColumns = this.column(this.end) - 1;
    this.raw.copyWithin(0, this.end, this.filled);
    this.filled -= this.end;
    this.end = 0;
    return this.extend();
  }

  /** Takes in the next part of the input as well, and keeps every position. False if there is none. */
  extend(): boolean {
    if (this.ended) return false;
    for (const known = this.end; this.end === known && this.readChunk(););
    this.bytes = plainTypography(this.raw, this.end);
    return true;
  }

  /** Reads once more and sets `end` if the window can stop somewhere. False at the input's end. */
  private readChunk(): boolean {
    const chunk = this.source();
    const searched = Math.max(0, this.filled - 1);
    if (!chunk) {
      this.ended = true;
      this.end = this.raw[this.filled - 1] === CTRL_Z ? --this.filled : this.filled;
      this.append(new Uint8Array(PADDING).fill(SPACE));
      return false;
    }
    this.append(chunk);

    // A CR that comes last may be half of a CRLF.
    const whole = this.raw[this.filled - 1] === CR ? this.filled - 1 : this.filled;
    let end = whole;
    while (end > searched && !isLineEnd(this.raw[end - 1])) end--;
    if (end > searched) this.end = end;
    else if (Math.floor(whole / CHUNK) > Math.floor(searched / CHUNK)) this.cutLongLine(whole);
    return true;
  }

  private cutLongLine(whole: number): void {
    const plain = plainTypography(this.raw, whole);
    let end = whole;
    while (end > 0 && !isSpace(plain[end - 1])) end--;
    // A token past the limit is handed over unfinished, for the scanner to refuse.
    this.end = whole - end > TOKEN_LIMIT + CHUNK ? whole : end;
  }

  private append(chunk: Uint8Array): void {
    if (this.filled + chunk.length + PADDING > this.raw.length) {
      const larger = new Uint8Array(2 * (this.filled + chunk.length) + PADDING);
      larger.set(this.raw);
      this.raw = larger;
    }
    this.raw.set(chunk, this.filled);
    this.filled += chunk.length;
  }

  /** The original text between two positions, widened to whole characters. */
  text(from: number, to: number): string {
    return decodeUtf8(this.raw.subarray(this.characterStart(from), this.characterStart(to)));
  }

  /** Where the line that holds `at` ends, looking no more than `reach` bytes ahead. */
  lineEnd(at: number, reach: number): number {
    const last = Math.min(this.end, at + reach);
    while (at < last && !isLineEnd(this.raw[at])) at++;
    return at;
  }

  lineEndsBetween(from: number, to: number): number {
    let count = 0;
    for (let i = from; i < to; i++) {
      if (this.raw[i] === LF || (this.raw[i] === CR && this.raw[i + 1] !== LF)) count++;
    }
    return count;
  }

  /** Describes position `at`, given that a later position, `known`, is on line `knownLine`. */
  place(at: number, known: number, knownLine: number): Place {
    const line = knownLine - this.lineEndsBetween(at, known);
    const reach = 4 * (CONTEXT + 2);
    return {
      file: this.file,
      line,
      column: this.column(this.characterStart(at)),
      before: this.text(Math.max(this.lineStart(at), at - reach), at),
      after: this.text(at, this.lineEnd(at, reach)),
    };
  }

  private characterStart(at: number): number {
    // Only a lead byte makes the bytes after it one character: a stray continuation stands alone.
    for (let lead = at; lead >= 0 && lead > at - 4 && at < this.end; lead--) {
      if (!isContinuation(this.raw[lead])) return this.raw[lead] >= 0xc0 ? lead : at;
    }
    return at;
  }

  private lineStart(at: number): number {
    while (at > 0 && !isLineEnd(this.raw[at - 1])) at--;
    return at;
  }

  private column(at: number): number {
    const start = this.lineStart(at);
    let column = start === 0 ? this.skippedColumns + 1 : 1;
    for (let i = start; i < at; i++) if (!isContinuation(this.raw[i])) column++;
    return column;
  }
}
