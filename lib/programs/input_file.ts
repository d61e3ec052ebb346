import { randomUUID } from "node:crypto";
import { openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Opens a nameless file to be a program's standard input, as on a real judge.
 * Node's pipes are sockets, on which the common `readFileSync("/dev/stdin")` fails.
 */
export function inputFile(input: Uint8Array): number {
  const path = join(tmpdir(), `stackgrid-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  for (let at = 0; at < input.length;)
    at += writeSync(descriptor, input, at, input.length - at, at);
  return descriptor;
}
