import { CR, CTRL_Z, isLineEnd, isSpace, LF, MINUS, SPACE } from "./ascii.ts";
import { decodeUtf8, encode } from "./encoding.ts";
import { CONTEXT, type Place } from "./input_error.ts";
import { asUtf8, CHUNK, type Source } from "./source.ts";
import { LONGEST_WORD } from "./vocabulary.ts";

/** The longest run of bytes with no space in it. */
export const TOKEN_LIMIT = 1_000_000;

/** Bytes past the end that a scanner may look at. */
const PADDING = LONGEST_WORD;

// What blogs and word processors do to plain text. Each stand-in is as many bytes long as the
// character it replaces, so a position in the plain copy is the same position in the original.
const PLAIN = Object.entries({
  "\u00a0": "  ", // no-break space
  "\u2007": "   ", // figure space, no-break too
  "\u202f": "   ", // narrow no-break space
  "\u3000": "   ", // ideographic space
  "…": "...",
  "–": "-- ",
  "—": "-- ",
}).map(([fancy, plain]) => [fancy, plain].map(encode));

/** Checks four bytes at a time, so `bytes` must start its buffer. */
function isAscii(bytes: Uint8Array, end: number): boolean {
  const words = new Int32Array(bytes.buffer, 0, end >> 2);
  for (let i = 1; i <= 3 && i <= end; i++) if (bytes[end - i] >= 0x80) return false;
  // Nothing is computed after this loop: Node 20 would throw its optimised code away on every call.
  for (let i = 0; i < words.length; i++) if ((words[i] & 0x80808080) !== 0) return false;
  return true;
}

/** `bytes` if they are ASCII up to `end`; if not, a copy with plain spaces, dots and dashes. */
function plainTypography(bytes: Uint8Array, end: number): Uint8Array {
  if (isAscii(bytes, end)) return bytes;
  const copy = bytes.slice();
  for (let at = 0; at < end; at++) {
    if (copy[at] < 0xc2) continue;
    const pair = PLAIN.find(([fancy]) => fancy.every((byte, i) => copy[at + i] === byte));
    if (pair) copy.set(pair[1], at);
  }
  return copy;
}

/** Plain spaces, dots and dashes for a line of text. Spaces count there, so nothing is padded. */
export function plainText(text: string): string {
  return text
    .replace(/[\u00a0\u2007\u202f\u3000]/g, " ")
    .replaceAll("…", "...")
    .replace(/[–—]/g, "--");
}

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/**
 * The part of an input that is in memory: whole lines, or whole tokens of a very long line.
 * So no token, character or CRLF is ever split, and a scanner need not care where reads end.
 */
export class InputWindow {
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
    // A dash stays with the number that may follow it.
    const endsDash = (at: number): boolean =>
      plain[at - 1] === MINUS && isContinuation(this.raw[at]);
    while (end > 0 && (!isSpace(plain[end - 1]) || endsDash(end - 1))) end--;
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

  isInsideCharacter(at: number): boolean {
    return at < this.end && isContinuation(this.raw[at]);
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
