import { LF, ZERO } from "./ascii.ts";

/** Takes finished bytes. They last only until it returns. */
export type Sink = (bytes: Uint8Array) => void;

const CAPACITY = 1 << 16;

/** Buffered UTF-8 output. An answer goes straight into bytes: no string is built per line. */
export class Output {
  private readonly buffer: Uint8Array;
  private length = 0;
  private readonly sink: Sink;

  constructor(sink: Sink, capacity = CAPACITY) {
    this.sink = sink;
    this.buffer = new Uint8Array(capacity);
  }

  text(text: string): this {
    const { buffer } = this;
    if (this.length + text.length > buffer.length) return this.unbuffered(text);
    let at = this.length;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= 0x80) return this.unbuffered(text);
      buffer[at++] = code;
    }
    this.length = at;
    return this;
  }

  /** A whole number that is exact. */
  number(value: number): this {
    const { buffer } = this;
    const isShort = (value & 0xffff) === value && this.length + 5 <= buffer.length;
    if (!isShort) return this.anyNumber(value);
    const digits = value < 10 ? 1 : value < 100 ? 2 : value < 1000 ? 3 : value < 10_000 ? 4 : 5;
    const start = this.length;
    this.length += digits;
    for (let at = this.length - 1; at >= start; at--, value = (value / 10) | 0)
      buffer[at] = ZERO + (value % 10);
    return this;
  }

  /** Lines of `width` ASCII characters each, given by their codes. A code of 0 prints as `blank`. */
  rows(codes: readonly number[], width: number, blank: number): this {
    const { buffer } = this;
    if (!(width > 0 && width < buffer.length && codes.length % width === 0))
      throw new RangeError(`cannot print ${codes.length} characters in rows of ${width}`);
    for (let from = 0; from < codes.length; from += width) {
      if (this.length + width >= buffer.length) this.flush();
      const at = this.length;
      let bits = blank;
      for (let i = 0; i < width; i++) {
        // Masked, not branched on: a processor cannot predict which squares are empty.
        const code = codes[from + i];
        buffer[at + i] = code | (blank & ((code - 1) >> 31));
        bits |= code;
      }
      if (bits >>> 7 !== 0) throw new RangeError("a row holds a code that is not ASCII");
      buffer[at + width] = LF;
      this.length = at + width + 1;
    }
    return this;
  }

  flush(): void {
    const full = this.buffer.subarray(0, this.length);
    this.length = 0;
    if (full.length > 0) this.sink(full);
  }

  private anyNumber(value: number): this {
    if (!Number.isSafeInteger(value)) throw new RangeError(`${value} is not an exact whole number`);
    return this.text(String(value));
  }

  private unbuffered(text: string): this {
    this.flush();
    this.sink(new TextEncoder().encode(text));
    return this;
  }
}

/** What `write` prints, as a string. */
export function printed(write: (output: Output) => void): string {
  let text = "";
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const output = new Output((bytes) => (text += decoder.decode(bytes)), 1 << 11);
  write(output);
  output.flush();
  return text;
}
