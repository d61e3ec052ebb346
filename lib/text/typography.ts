// What blogs and word processors do to plain text. Each stand-in is as many bytes long as the
// character it replaces, so a position in the plain copy is the same position in the original.
import { encode } from "./encoding.ts";

const PLAIN = Object.entries({
  "\u00a0": "  ", // no-break space
  "\u2007": "   ", // figure space, no-break too
  "\u202f": "   ", // narrow no-break space
  "\u3000": "   ", // ideographic space
  "…": "...",
  "–": "-- ",
  "—": "-- ",
}).map(([fancy, plain]) => [fancy, plain].map(encode));

/** Checks four bytes at a time, so `bytes` must start its buffer. */
function isAscii(bytes: Uint8Array, end: number): boolean {
  const words = new Int32Array(bytes.buffer, 0, end >> 2);
  for (let i = 1; i <= 3 && i <= end; i++) if (bytes[end - i] >= 0x80) return false;
  // Nothing is computed after this loop: Node 20 would throw its optimised code away on every call.
  for (let i = 0; i < words.length; i++) if ((words[i] & 0x80808080) !== 0) return false;
  return true;
}

/** `bytes` if they are ASCII up to `end`; if not, a copy with plain spaces, dots and dashes. */
export function plainTypography(bytes: Uint8Array, end: number): Uint8Array {
  if (isAscii(bytes, end)) return bytes;
  const copy = bytes.slice();
  for (let at = 0; at < end; at++) {
    if (copy[at] < 0xc2) continue;
    const pair = PLAIN.find(([fancy]) => fancy.every((byte, i) => copy[at + i] === byte));
    if (pair) copy.set(pair[1], at);
  }
  return copy;
}
