import { LF, ZERO } from "./ascii.ts";

/** Takes finished bytes. They last only until it returns. */
export type Sink = (bytes: Uint8Array) => void;

/** ASCII text packed for printing eight bytes at a time, for an answer that repeats it often. */
export interface Phrase {
  length: number;
  words: Float64Array;
}

export function phrase(text: string): Phrase {
  // Eight ASCII bytes never spell a NaN, so they pass through a float unchanged.
  const view = new DataView(new TextEncoder().encode(text.padEnd(text.length + 7)).buffer);
  const words = Float64Array.from({ length: Math.ceil(text.length / 8) }, (_, i) =>
    view.getFloat64(8 * i, true),
  );
  return { length: text.length, words };
}

/** The digits of each number below 1,000, first digit in the lowest byte; on top, how many. */
const SMALL_NUMBERS = Int32Array.from({ length: 1000 }, (_, value) => {
  const digits = String(value);
  let packed = digits.length << 24;
  for (let i = 0; i < digits.length; i++) packed |= digits.charCodeAt(i) << (8 * i);
  return packed;
});

/** Packed writes run past what they print by less than this. */
const OVERRUN = 8;

/** Buffered ASCII output. An answer goes straight into bytes: no string is built per line. */
export class Output {
  private readonly buffer: Uint8Array;
  private readonly view: DataView;
  private readonly capacity: number;
  private length = 0;
  private readonly sink: Sink;

  /** No single call may print more than `capacity` bytes. */
  constructor(sink: Sink, capacity = 1 << 16) {
    this.sink = sink;
    this.capacity = capacity;
    this.buffer = new Uint8Array(capacity + OVERRUN);
    this.view = new DataView(this.buffer.buffer);
  }

  text(text: string): this {
    const { buffer } = this;
    const at = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) buffer[at + i] = text.charCodeAt(i);
    return this;
  }

  phrase({ length, words }: Phrase): this {
    const at = this.reserve(length);
    for (let i = 0; 8 * i < length; i++) this.view.setFloat64(at + 8 * i, words[i], true);
    return this;
  }

  /** A whole number from 0 to 2³¹ − 1. */
  number(value: number): this {
    if (value >= SMALL_NUMBERS.length) return this.largeNumber(value);
    const packed = SMALL_NUMBERS[value];
    this.view.setInt32(this.reserve(packed >> 24), packed, true);
    return this;
  }

  /** Lines of `width` characters each, given by their codes. A code of 0 prints as `blank`. */
  rows(codes: readonly number[], width: number, blank: number): this {
    const { buffer } = this;
    for (let from = 0; from < codes.length; from += width) {
      const at = this.reserve(width + 1);
      for (let i = 0; i < width; i++) {
        // Masked, not branched on: a processor cannot predict which squares are empty.
        const code = codes[from + i];
        buffer[at + i] = code | (blank & ((code - 1) >> 31));
      }
      buffer[at + width] = LF;
    }
    return this;
  }

  flush(): void {
    const full = this.buffer.subarray(0, this.length);
    this.length = 0;
    if (full.length > 0) this.sink(full);
  }

  private largeNumber(value: number): this {
    this.number((value / 10) | 0);
    this.buffer[this.reserve(1)] = ZERO + (value % 10);
    return this;
  }

  private reserve(count: number): number {
    if (this.length + count > this.capacity) this.flush();
    const at = this.length;
    this.length = at + count;
    return at;
  }
}

/** What `write` prints, as a string. */
export function printed(write: (output: Output) => void): string {
  let text = "";
  const decoder = new TextDecoder();
  const output = new Output((bytes) => (text += decoder.decode(bytes)), 1 << 11);
  write(output);
  output.flush();
  return text;
}
