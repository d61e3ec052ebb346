import { openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { escaped } from "../text/visible.ts";
import { explainFailure } from "./system_error.ts";

/** Hard to guess, without the cost of loading node:crypto. */
function randomWord(): string {
  return Math.random().toString(36).slice(2);
}

/** Every unique name of this process starts with this, so that what it leaves behind can be found. */
export const OWN_PREFIX = `${process.pid}-${randomWord()}-`;

export function uniqueName(): string {
  return OWN_PREFIX + randomWord();
}

/** A new path, by default in the system's temporary folder. */
export function temporaryPath(folder = tmpdir(), name = uniqueName()): string {
  return resolve(folder, `stackgrid-${name}`);
}

/** Turns a failure to write in the temporary folder, as on a full disk, into a plain message. */
export function inTemporaryFolder<T>(write: () => T): T {
  try {
    return write();
  } catch (error) {
    // This is called for every run, so the folder is looked up only when there is a message to word.
    return explainFailure(`cannot write in the temporary folder ${escaped(tmpdir())}`, () => {
      throw error;
    });
  }
}

/** Opens a file that has no name, so that nothing is left of it however this process ends. */
export function namelessFile(folder?: string): number {
  const path = temporaryPath(folder);
  const descriptor = inTemporaryFolder(() => openSync(path, "wx+", 0o600));
  unlinkSync(path);
  return descriptor;
}

/** Writes to a nameless file without moving its position, from which a program will read. */
export function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  inTemporaryFolder(() => {
    for (let at = 0; at < bytes.length;)
      at += writeSync(descriptor, bytes, at, bytes.length - at, position + at);
  });
}

/**
 * Opens a file to be a program's standard input, as on a real judge.
 * Node's pipes are sockets, on which the common `readFileSync("/dev/stdin")` fails.
 */
export function inputFile(input: Uint8Array): number {
  const descriptor = namelessFile();
  writeAt(descriptor, input, 0);
  return descriptor;
}
