import { chunkDecoder } from "./encoding.ts";
import { InputError } from "./input_error.ts";
import { commonPrefix } from "./lines.ts";
import { quoted } from "./visible.ts";

const NAMES: Partial<Record<string, string>> = {
  "": "the end of the input",
  " ": "a space",
  "\t": "a tab",
  "\n": "a line end (LF)",
  "\r": "a carriage return (CR)",
  "\uFEFF": "a byte-order mark",
  "\uFFFD": "a byte that is not ASCII (is the file UTF-16?)",
};

function named(character: string): string {
  return NAMES[character] ?? quoted(character);
}

/**
 * Checks that an input has the statement's exact layout. Each dataset is written back out and
 * compared with the bytes that it was read from, so a problem states its layout only once, in
 * `write`.
 */
export class StrictLayout {
  private readonly decodeChunk = chunkDecoder("utf-8");
  private readonly file: string;
  private unchecked = "";
  private line = 1;

  constructor(file: string) {
    this.file = file;
  }

  feed(chunk: Uint8Array): void {
    this.unchecked += this.decodeChunk(chunk);
  }

  /** The next whole lines must be these. */
  expect(lines: string): void {
    if (!this.unchecked.startsWith(lines)) this.refuse(lines);
    for (let at = lines.indexOf("\n"); at >= 0; at = lines.indexOf("\n", at + 1)) this.line++;
    this.unchecked = this.unchecked.slice(lines.length);
  }

  expectEnd(): void {
    this.unchecked += this.decodeChunk();
    if (this.unchecked !== "") this.refuse("");
  }

  private refuse(lines: string): never {
    const at = commonPrefix(lines, this.unchecked);
    const good = lines.slice(0, at).split("\n");
    const before = good[good.length - 1];
    const [after] = this.unchecked.slice(at).split("\n", 1);
    const line = this.line + good.length - 1;
    throw new InputError(
      { file: this.file, line, column: before.length + 1, before, after },
      `${named(lines.charAt(at))} in the statement's exact layout`,
      named(this.unchecked.charAt(at)),
    );
  }
}
