import { CR, isSpace, LF, SPACE, TAB } from "./ascii.ts";
import { decode } from "./encoding.ts";
import { InputError, type Place } from "./input_error.ts";
import type { Source } from "./source.ts";
import { quoted } from "./visible.ts";
import { TOKEN_LIMIT, Window } from "./window.ts";
import { grouped } from "./words.ts";

/** A position in a streamed input: skips the space between tokens, and says where a fault is. */
export class Cursor {
  /** The current line, from 1. */
  line = 1;

  protected bytes: Uint8Array = new Uint8Array(0);
  protected view = new DataView(this.bytes.buffer);
  protected at = 0;
  /** Where the token now being read, or last read, starts. */
  protected start = 0;
  protected readonly window: Window;
  protected end = 0;
  /** How many windows there have been. */
  protected windows = 0;
  /** The whitespace that has left the window since the last token. */
  private earlierGap = "";
  /** The end of the last token that has left the window. */
  private lastTokenEnd: Place;

  constructor(source: Source, file: string) {
    this.window = new Window(source, file);
    this.lastTokenEnd = { file, line: 1, column: 1, before: "", after: "" };
  }

  /** Moves to the next token. False at the end of the input. */
  more(): boolean {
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
  protected extend(): boolean {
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

  protected passTo(position: number): void {
    this.line += this.window.lineEndsBetween(this.at, position);
    this.at = position;
  }

  /** The whitespace between the last token and the current position. */
  protected gap(): string {
    let from = this.at;
    while (from > 0 && isSpace(this.bytes[from - 1])) from--;
    return (from === 0 ? this.earlierGap : "") + decode(this.bytes.subarray(from, this.at));
  }

  /** The next token, without reading it. Empty at the end of the input. */
  peek(): string {
    return this.more() ? this.token() : "";
  }

  /** Up to `reach` bytes of the next token's line, from that token on, without reading them. */
  peekLine(reach: number): string {
    return this.more() ? this.window.text(this.at, this.window.lineEnd(this.at, reach)) : "";
  }

  skipLine(): void {
    this.at = this.window.lineEnd(this.at, Infinity);
  }

  place(at = this.start): Place {
    return this.window.place(at, this.at, this.line);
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

  /** Where a row or an input that stops short is reported. */
  previousTokenEnd(): Place {
    let at = this.at;
    while (at > 0 && isSpace(this.bytes[at - 1])) at--;
    return at > 0 ? this.place(at) : this.lastTokenEnd;
  }

  protected token(): string {
    return this.window.text(this.start, this.tokenEnd(this.start));
  }

  protected tokenEnd(at: number): number {
    while (at < this.end && !isSpace(this.bytes[at])) at++;
    return at;
  }
}
