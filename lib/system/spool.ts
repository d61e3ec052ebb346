import { closeSync, readSync } from "node:fs";
import { CHUNK, type Content } from "../text/source.ts";
import { namelessFile, writeAt } from "./temp_file.ts";

const MOST_IN_MEMORY = 1 << 23;

/** Reads an open file from its start, without moving its position. */
function descriptorContent(descriptor: number, size: number): Content {
  return () => {
    const buffer = Buffer.allocUnsafe(Math.min(size + 1, CHUNK));
    let position = 0;
    return () => {
      const length = readSync(descriptor, buffer, 0, buffer.length, position);
      position += length;
      return length > 0 ? buffer.subarray(0, length) : undefined;
    };
  };
}

/** An output that is kept to be compared: in memory while it is small, and in a file after that. */
export class Spool {
  size = 0;
  private chunks: Uint8Array[] = [];
  private descriptor: number | undefined;

  readonly write = (chunk: Uint8Array): void => {
    if (this.descriptor === undefined && this.size + chunk.length > MOST_IN_MEMORY) {
      this.descriptor = namelessFile();
      writeAt(this.descriptor, Buffer.concat(this.chunks), 0);
      this.chunks = [];
    }
    if (this.descriptor === undefined) this.chunks.push(Buffer.from(chunk));
    else writeAt(this.descriptor, chunk, this.size);
    this.size += chunk.length;
  };

  readonly content: Content = () => {
    if (this.descriptor !== undefined) return descriptorContent(this.descriptor, this.size)();
    let index = 0;
    return () => this.chunks.at(index++);
  };

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    this.chunks = [];
  }
}
