import { openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

/** Hard to guess, without the cost of loading node:crypto. Files by this name are made exclusively. */
export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** A new path, by default in the system's temporary folder. */
export function temporaryPath(folder = tmpdir()): string {
  return resolve(folder, `stackgrid-${uniqueName()}`);
}

/** Opens a file that has no name, so that nothing is left of it however this process ends. */
export function namelessFile(folder?: string): number {
  const path = temporaryPath(folder);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

/** Writes without moving the file's position, from which a program will read. */
export function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let at = 0; at < bytes.length;)
    at += writeSync(descriptor, bytes, at, bytes.length - at, position + at);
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
