import { isLineEnd, isSpace, lowerCase } from "./ascii.ts";
import { decode } from "./encoding.ts";
import { FieldCursor } from "./field_cursor.ts";
import { InputError } from "./input_error.ts";

/** What `readUnless` gives in place of a value once the marker has been read. */
export const MARKER = Symbol("marker");

/** Reads things up to a closing line such as "0 0" or "END", which data may look like. */
export class MarkerCursor extends FieldCursor {
  /**
   * Reads a marker, or else something more. A marker that is typed just so and ends its line is one
   * for sure. One in another letter case, or with more after it, is one only if it cannot be data.
   * `mayBeBlank` says if an empty line before the marker is data too.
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
      decode(this.bytes.subarray(at, end)).replace(/[ \t]+/g, " ") === marker.join(" ") &&
      this.endsLine(end);
    if (!isSure) {
      const [lastLine, { column }] = [line + this.window.lineEndsBetween(at, end), this.place(end)];
      try {
        return read();
      } catch (error) {
        const isAtMarker =
          error instanceof InputError &&
          (error.line < lastLine || (error.line === lastLine && error.column <= column));
        if (!isAtMarker || this.windows !== windows) throw error;
        [this.at, this.line] = [at, line];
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
}
