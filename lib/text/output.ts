import { ZERO } from "./ascii.ts";

/** Takes finished bytes. They last only until it returns. */
export type Sink = (bytes: Uint8Array) => void;

/** Buffered ASCII output. An answer goes straight into bytes: no string is built per line. */
export class Output {
  private readonly buffer: Uint8Array;
  private length = 0;
  private readonly sink: Sink;

  constructor(sink: Sink, capacity = 1 << 16) {
    this.sink = sink;
    this.buffer = new Uint8Array(capacity);
  }

  /** One character, by its code. */
  byte(code: number): this {
    this.buffer[this.reserve(1)] = code;
    return this;
  }

  /** A few words: no more than the buffer holds. */
  text(text: string): this {
    const { buffer } = this;
    const at = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) buffer[at + i] = text.charCodeAt(i);
    return this;
  }

  /** A whole number from 0 to 2³¹ − 1. */
  number(value: number): this {
    let digits = 1;
    for (let power = 10; power <= value; power *= 10) digits++;
    const { buffer } = this;
    const at = this.reserve(digits);
    for (let rest = value; digits > 0; rest = (rest / 10) | 0) {
      buffer[at + --digits] = ZERO + (rest % 10);
    }
    return this;
  }

  flush(): void {
    const full = this.buffer.subarray(0, this.length);
    this.length = 0;
    if (full.length > 0) this.sink(full);
  }

  private reserve(count: number): number {
    if (this.length + count > this.buffer.length) this.flush();
    const at = this.length;
    this.length = at + count;
    return at;
  }
}

/** What `write` prints, as a string. */
export function printed(write: (output: Output) => void): string {
  let text = "";
  const decoder = new TextDecoder();
  const output = new Output((bytes) => (text += decoder.decode(bytes)), 1 << 10);
  write(output);
  output.flush();
  return text;
}
