import { createHash } from "node:crypto";

/** A hash of bytes or text, for wherever it only matters whether two are the same. */
export function digestOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}
