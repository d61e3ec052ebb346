import { CR, LF, MINUS, SPACE, ZERO } from "../text/ascii.ts";
import { decodeUtf8 } from "../text/encoding.ts";

/** Follows `f.text`. The line is over, whether or not `f.endLine` then says so. */
const TEXT_END = CR;
/** Stands for an empty token, which prints nothing but shows that its line exists. */
const EMPTY = 0;

/**
 * Writes a dataset in the strict layout: one space between tokens, and every line ended. Tokens are
 * ASCII and are kept as bytes, each followed by a space. Strings would take four times the memory.
 */
export class TokenBuffer {
  /** How many bytes have been written. Lowering it takes back what came after. */
  length = 0;
  private bytes = new Uint8Array(64);

  token(text: string): void {
    this.reserve(text.length + 1);
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) bytes[this.length++] = text.charCodeAt(at);
    bytes[this.length++] = text === "" ? EMPTY : SPACE;
  }

  /** The same as `token(String(value))` for a whole number, but it makes no string. */
  integer(value: number): void {
    this.reserve(18);
    const { bytes } = this;
    if (value < 0) bytes[this.length++] = MINUS;
    let rest = Math.abs(value);
    let end = this.length + 1;
    for (let power = 10; power <= rest; power *= 10) end++;
    for (let at = end - 1; at >= this.length; at--) {
      const tens = Math.floor(rest / 10);
      bytes[at] = ZERO + (rest - 10 * tens);
      rest = tens;
    }
    bytes[end] = SPACE;
    this.length = end + 1;
  }

  restOfLine(text: string): void {
    this.token(text);
    this.reserve(1);
    this.bytes[this.length++] = TEXT_END;
  }

  endLine(): void {
    if (this.length > 0 && this.bytes[this.length - 1] === TEXT_END) this.length--;
    this.reserve(1);
    this.bytes[this.length++] = LF;
  }

  /** Ends the line of whatever began at position `from`, unless that ended its line itself. */
  finishLine(from: number): void {
    if (this.length === from || this.bytes[this.length - 1] !== LF) this.endLine();
  }

  /** Puts the last few items in another order. `starts` holds the position at which each begins. */
  reorder(starts: readonly number[], order: readonly number[]): void {
    const first = starts.at(0) ?? this.length;
    const old = this.bytes.slice(first, this.length);
    let to = first;
    for (const index of order) {
      const end = starts.at(index + 1) ?? this.length;
      for (let at = starts[index]; at < end; at++) this.bytes[to++] = old[at - first];
    }
  }

  /** True if what was written from position `from` on starts with these tokens, on any lines. */
  startsWith(tokens: string, from: number): boolean {
    let at = from;
    for (const symbol of `${tokens} `) {
      // Line ends and empty tokens are the only bytes below a space.
      while (at < this.length && this.bytes[at] < SPACE) at++;
      if (at === this.length || this.bytes[at++] !== symbol.charCodeAt(0)) return false;
    }
    return true;
  }

  text(): string {
    this.finishLine(0);
    const { bytes, length } = this;
    const shown = new Uint8Array(length);
    let to = 0;
    for (let at = 0; at < length; at++) {
      const byte = bytes[at];
      if (byte >= SPACE) shown[to++] = byte;
      else if (byte !== EMPTY) {
        // A line end takes the place of the space after the line's last token.
        if (to > 0 && shown[to - 1] === SPACE) to--;
        shown[to++] = LF;
      }
    }
    return decodeUtf8(shown.subarray(0, to));
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
