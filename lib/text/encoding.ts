import { concat, type Source } from "./source.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** The encoding that a byte-order mark announces, if the bytes start with one. */
export function markedEncoding(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
  return undefined;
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

function transcoded(source: Source, encoding: Encoding): Source {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  return () => {
    const chunk = source();
    const text = decoder.decode(chunk, { stream: chunk !== undefined });
    return chunk || text ? encoder.encode(text) : undefined;
  };
}

/** The source as UTF-8 with no byte-order mark. */
export function asUtf8(source: Source): Source {
  let head: Uint8Array | undefined = new Uint8Array(0);
  let ended = false;
  // A mark may straddle reads, but every mark starts with a byte from 0xef up.
  while (!ended && (head.length === 0 || (head.length < 3 && head[0] >= 0xef))) {
    const chunk = source();
    if (chunk) head = concat(head, chunk);
    else ended = true;
  }
  const encoding = markedEncoding(head);
  if (encoding === "utf-8") head = head.subarray(3);

  const whole: Source = () => {
    // A terminal asked again after its end would wait for a second Ctrl-D.
    const chunk = head ?? (ended ? undefined : source());
    head = undefined;
    ended ||= !chunk;
    return chunk;
  };
  return encoding === undefined || encoding === "utf-8" ? whole : transcoded(whole, encoding);
}
