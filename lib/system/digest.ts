import { createHash } from "node:crypto";

/** Stands for these bytes, or this text, wherever it only matters whether two are the same. */
export function digestOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}
