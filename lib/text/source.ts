import {
  chunkDecoder,
  concat,
  decodeLosslessly,
  encode,
  type Encoding,
  markedEncoding,
} from "./encoding.ts";

/** Gives the next bytes of an input, or nothing at its end. A chunk lasts until the next call. */
export type Source = () => Uint8Array | undefined;

export const CHUNK = 1 << 16;

export function sourceOf(input: string | Uint8Array, chunk = CHUNK): Source {
  const bytes = typeof input === "string" ? encode(input) : input;
  let at = 0;
  return () => (at < bytes.length ? bytes.subarray(at, (at += chunk)) : undefined);
}

/** The same source, showing each chunk to `listener` on its way. */
export function tapped(source: Source, listener: (chunk: Uint8Array) => void): Source {
  return () => {
    const chunk = source();
    if (chunk) listener(chunk);
    return chunk;
  };
}

/** Lets the start of a source be read several times: by each `trial`, and at last by `whole`. */
export function rewindable(source: Source): { trial: () => Source; whole: () => Source } {
  const tape: (Uint8Array | undefined)[] = [];
  const reader = (records: boolean): Source => {
    let index = 0;
    return () => {
      if (index < tape.length) return tape[index++];
      if (tape.length > 0 && tape.at(-1) === undefined) return undefined;
      const chunk = source();
      if (records) index = tape.push(chunk && new Uint8Array(chunk));
      return chunk;
    };
  };
  return { trial: () => reader(true), whole: () => reader(false) };
}

function fromUtf16(source: Source, encoding: Encoding): Source {
  const decodeChunk = chunkDecoder(encoding);
  return () => {
    const chunk = source();
    const text = decodeChunk(chunk);
    return chunk || text ? encode(text) : undefined;
  };
}

/** The source as UTF-8 with no byte-order mark. */
export function asUtf8(source: Source): Source {
  let head: Uint8Array | undefined = new Uint8Array(0);
  let ended = false;
  // A mark may straddle reads, but every mark starts with a byte from 0xef up.
  while (!ended && (head.length === 0 || (head.length < 3 && head[0] >= 0xef))) {
    const chunk = source();
    if (chunk) head = concat([head, chunk]);
    else ended = true;
  }
  const encoding = markedEncoding(head);
  if (encoding) head = head.subarray(encoding === "utf-8" ? 3 : 2);

  const whole: Source = () => {
    // A terminal asked again after its end would wait for a second Ctrl-D.
    const chunk = head ?? (ended ? undefined : source());
    head = undefined;
    ended ||= !chunk;
    return chunk;
  };
  return encoding === undefined || encoding === "utf-8" ? whole : fromUtf16(whole, encoding);
}

/** Bytes that can be read again from their start, and that need not fit in memory. */
export type Content = () => Source;

export function contentOf(input: string | Uint8Array): Content {
  const bytes = typeof input === "string" ? encode(input) : input;
  return () => sourceOf(bytes);
}

/** The text in parts that end after an ASCII byte, so that where reads end changes nothing. */
function* textPartsIn(content: Content): Generator<string, void> {
  const source = asUtf8(content());
  let held: Uint8Array[] = [];
  for (let chunk = source(); chunk; chunk = source()) {
    const end = chunk.findLastIndex((byte) => byte < 0x80) + 1;
    if (end > 0) {
      yield decodeLosslessly(concat([...held, chunk.subarray(0, end)]));
      held = [];
    }
    if (end < chunk.length) held.push(new Uint8Array(chunk.subarray(end)));
  }
  if (held.length > 0) yield decodeLosslessly(concat(held));
}

/** The lines of a text however it is encoded, each with its LF if it has one, and with CRLF as LF. */
export function* linesIn(content: Content): Generator<string, void> {
  let rest = "";
  for (const part of textPartsIn(content)) {
    const lines = part.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield `${line.endsWith("\r") ? line.slice(0, -1) : line}\n`;
  }
  if (rest.endsWith("\x1a")) rest = rest.slice(0, -1);
  if (rest !== "") yield rest;
}

/** The content as one text with CRLF as LF, or the first `most` characters of that. */
export function textIn(content: Content, most = Infinity): string {
  let text = "";
  for (const part of textPartsIn(content)) {
    text += part;
    if (text.length >= most) break;
  }
  return text.replaceAll("\r\n", "\n").slice(0, most);
}

export function sameBytes(first: Content, second: Content): boolean {
  const left = first();
  const right = second();
  let a = left();
  let b = right();
  while (a && b) {
    const length = Math.min(a.length, b.length);
    for (let i = 0; i < length; i++) if (a[i] !== b[i]) return false;
    a = a.length > length ? a.subarray(length) : left();
    b = b.length > length ? b.subarray(length) : right();
  }
  return !a && !b;
}
