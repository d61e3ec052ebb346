// The one place that converts between bytes and text.

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** A byte that is not UTF-8 is kept in text as this lone surrogate plus its value, as in Python. */
const KEPT_BYTE_BASE = 0xdc00;
const KEPT_BYTES = /([\udc80-\udcff]+)/u;

/** The encoding that a byte-order mark announces, if the bytes start with one. */
export function markedEncoding(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
  return undefined;
}

export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Decodes a stream whose chunks may split characters. A call with no chunk ends it. */
export function chunkDecoder(encoding: Encoding): (chunk?: Uint8Array) => string {
  const streaming = new TextDecoder(encoding, { ignoreBOM: true });
  return (chunk) => streaming.decode(chunk, { stream: chunk !== undefined });
}

/** The text of a whole file, without its byte-order mark. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

/** The text of a whole file however an editor saved it: also with LF line ends and no Ctrl-Z. */
export function cleanText(bytes: Uint8Array): string {
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  return text.endsWith("\x1a") ? text.slice(0, -1) : text;
}

/** Text for an output. Different bytes give different text, and `encode` gives them back. */
export function decodeLosslessly(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes);
  if (!text.includes("\uFFFD")) return text;
  // ASCII always decodes as itself, so the nth run of other characters comes from the nth run of
  // other bytes.
  let at = 0;
  return text.replace(/[^\0-\x7f]+/g, (run) => {
    while (bytes[at] < 0x80) at++;
    let kept = "";
    while (bytes[at] >= 0x80) kept += String.fromCharCode(KEPT_BYTE_BASE + bytes[at++]);
    return run.includes("\uFFFD") ? kept : run;
  });
}

/** UTF-8, with the bytes that `decodeLosslessly` kept as they were. */
export function encode(text: string): Uint8Array {
  if (!KEPT_BYTES.test(text)) return encoder.encode(text);
  const parts = text.split(KEPT_BYTES).map((part, index) => {
    if (index % 2 === 0) return encoder.encode(part);
    return Uint8Array.from(part, (kept) => kept.charCodeAt(0) - KEPT_BYTE_BASE);
  });
  return concat(parts);
}

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const all = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}
