import { closeSync, readSync } from "node:fs";
import type { Content } from "../text/source.ts";
import { chunkedContent } from "./files.ts";
import { namelessFile, writeAt } from "./temp_file.ts";

const MOST_IN_MEMORY = 1 << 23;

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
    const { descriptor } = this;
    if (descriptor !== undefined)
      return chunkedContent((buffer, position) => readSync(descriptor, buffer, { position }))();
    let index = 0;
    return () => this.chunks.at(index++);
  };

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    this.chunks = [];
  }
}
