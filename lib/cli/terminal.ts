// Synchronous reads and writes. They keep memory flat with no stream machinery: a slow reader
// simply blocks the writer.
import { fstatSync, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { checkCaseSize } from "../cases/case.ts";
import { UsageError } from "../machine/errors.ts";
import { PLAIN, type TextStyle } from "../render/draw_traces.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { CHUNK, type Source } from "../text/source.ts";
import { escaped } from "../text/visible.ts";

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

/** node:tty loads all of node:net, so it is asked only about what may be a terminal. */
function isTerminal(descriptor: number): boolean {
  if (!IS_WINDOWS && !fstatSync(descriptor).isCharacterDevice()) return false;
  const tty = createRequire(process.execPath)("node:tty") as typeof import("node:tty");
  return tty.isatty(descriptor);
}

/** Nobody reads the output any more, as after `| head`. */
export class OutputClosed extends Error {}

/** Repeats a call while a descriptor that another process made non-blocking is not ready. */
function retryUntilReady(call: () => number): number {
  for (let pause = 0.1; ; pause = Math.min(2 * pause, 20)) {
    try {
      return call();
    } catch (error) {
      if (!isSystemError(error) || (error.code !== "EAGAIN" && error.code !== "EINTR")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** False if the reader has gone. */
function write(descriptor: number, data: string | Uint8Array): boolean {
  // A Windows console takes raw bytes to be in its own code page. Node's stream converts them.
  if (IS_WINDOWS && isTerminal(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(Buffer.from(data));
    return true;
  }
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  try {
    for (let at = 0; at < bytes.length;)
      at += retryUntilReady(() => writeSync(descriptor, bytes, at));
    return true;
  } catch (error) {
    if (isSystemError(error) && (error.code === "EPIPE" || error.code === "ECONNRESET"))
      return false;
    throw error;
  }
}

/** Prints a part of a long result, and ends the verb if the reader has gone. */
export function stream(data: string | Uint8Array): void {
  if (!write(STDOUT, data)) throw new OutputClosed();
}

/** Prints lines of a report. The verb goes on if the reader has gone: its exit code still counts. */
export function print(...lines: string[]): void {
  write(STDOUT, `${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(text: string): void {
  write(STDERR, `${text}\n`);
}

/** Overwrites the progress line, on a terminal only. Empty text clears it. */
export function progress(text: string): void {
  if (isTerminal(STDERR))
    write(STDERR, `\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export interface Input {
  /** Its name in messages. */
  file: string;
  source: Source;
}

/** Opens a file, or standard input for none or "-". */
export function openInput(path = "-"): Input {
  const file = path === "-" ? "stdin" : path;
  const attempt = (call: () => number): number => {
    try {
      return retryUntilReady(call);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (error.code === "EOF") return 0; // How Windows ends a pipe.
      throw new UsageError(`cannot read ${escaped(file)}: ${systemReason(error)}`);
    }
  };
  const descriptor = path === "-" ? STDIN : attempt(() => openSync(path, "r"));
  if (isTerminal(descriptor)) {
    const keys = IS_WINDOWS ? "Ctrl-Z and Enter" : "Ctrl-D";
    warn(`Reading from the terminal: paste the input and press ${keys}, or give a FILE instead.`);
  }
  const buffer = new Uint8Array(CHUNK);
  const source: Source = () => {
    const length = attempt(() => readSync(descriptor, buffer));
    return length > 0 ? buffer.subarray(0, length) : undefined;
  };
  return { file, source };
}

export function readWhole({ file, source }: Input): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let chunk = source(); chunk; chunk = source()) {
    chunks.push(chunk.slice());
    length += chunk.length;
    checkCaseSize(file, length);
  }
  return Buffer.concat(chunks);
}

let isColoured: boolean | undefined;

/** zx is loaded only when there is something to colour, so that a piped verb starts sooner. */
function colour(name: "bold" | "dim" | "green" | "red" | "yellow"): (text: string) => string {
  return (text) => {
    isColoured ??= isTerminal(STDOUT) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    if (!isColoured) return text;
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { chalk } = require("zx/core") as typeof import("zx/core");
    return chalk[name](text);
  };
}

export const bold = colour("bold");
export const dim = colour("dim");
export const green = colour("green");
export const red = colour("red");
export const yellow = colour("yellow");

/** A trace fills the terminal's width. Anywhere else it looks as it does in a snapshot. */
export function traceStyle(): TextStyle {
  if (!isTerminal(STDOUT)) return PLAIN;
  return {
    width: Math.max(40, process.stdout.columns || PLAIN.width),
    mark: (text) => bold(yellow(text)),
  };
}
