import { LF, ZERO } from "./ascii.ts";
import { decodeLosslessly, encode } from "./encoding.ts";

/** Takes finished bytes. They last only until it returns. */
export type Sink = (bytes: Uint8Array) => void;

const CAPACITY = 1 << 16;

function badRows(): never {
  throw new RangeError("rows must be whole, shorter than the buffer, and of ASCII codes");
}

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
    const { length } = text;
    const at = this.length;
    if (at + length > buffer.length) return this.unbuffered(encode(text));
    let bits = 0;
    for (let i = 0; i < length; i++) bits |= buffer[at + i] = text.charCodeAt(i);
    if (bits >= 0x80) return this.unbuffered(encode(text));
    this.length = at + length;
    return this;
  }

  /** Whole characters of UTF-8. */
  bytes(bytes: Uint8Array): this {
    const { buffer, length: at } = this;
    const { length } = bytes;
    if (at + length > buffer.length) return this.unbuffered(bytes);
    for (let i = 0; i < length; i++) buffer[at + i] = bytes[i];
    this.length = at + length;
    return this;
  }

  /** A whole number that is exact. */
  number(value: number): this {
    const { buffer } = this;
    let at = this.length;
    if (value >>> 0 !== value || value >= 1000 || at + 3 > buffer.length)
      return this.anyNumber(value);
    if (value >= 100) buffer[at++] = ZERO + ((value / 100) | 0);
    if (value >= 10) buffer[at++] = ZERO + (((value / 10) | 0) % 10);
    buffer[at++] = ZERO + (value % 10);
    this.length = at;
    return this;
  }

  /** Lines of `width` ASCII characters each, given by their codes. A code of 0 prints as `blank`. */
  rows(codes: readonly number[], width: number, blank: number): this {
    const { buffer } = this;
    if (!(width > 0 && width < buffer.length && codes.length % width === 0)) badRows();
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
      if (bits >>> 7 !== 0) badRows();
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

  private unbuffered(bytes: Uint8Array): this {
    this.flush();
    if (bytes.length > this.buffer.length) this.sink(bytes);
    else {
      this.buffer.set(bytes);
      this.length = bytes.length;
    }
    return this;
  }
}

/** What `write` prints, as a string. */
export function printed(write: (output: Output) => void): string {
  let text = "";
  const output = new Output((bytes) => (text += decodeLosslessly(bytes)), 1 << 11);
  write(output);
  output.flush();
  return text;
}
