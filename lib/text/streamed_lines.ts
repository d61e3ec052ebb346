import { asUtf8 } from "./encoding.ts";
import type { Content } from "./source.ts";

/** The lines of a text however it is encoded, each with its LF if it has one, and with CRLF as LF. */
export function* linesIn(content: Content): Generator<string, void> {
  const source = asUtf8(content());
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let rest = "";
  for (let chunk = source(); chunk; chunk = source()) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield `${line.endsWith("\r") ? line.slice(0, -1) : line}\n`;
  }
  rest += decoder.decode();
  if (rest.endsWith("\x1a")) rest = rest.slice(0, -1);
  if (rest !== "") yield rest;
}

/** The same as one text, or up to `most` characters of it. */
export function textIn(content: Content, most = Infinity): string {
  const source = asUtf8(content());
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for (let chunk; text.length < most && (chunk = source());)
    text += decoder.decode(chunk, { stream: true });
  return (text + decoder.decode()).replaceAll("\r\n", "\n").slice(0, most);
}

export function sameBytes(first: Content, second: Content): boolean {
  const [left, right] = [first(), second()];
  let [a, b] = [left(), right()];
  while (a && b) {
    const length = Math.min(a.length, b.length);
    for (let i = 0; i < length; i++) if (a[i] !== b[i]) return false;
    a = a.length > length ? a.subarray(length) : left();
    b = b.length > length ? b.subarray(length) : right();
  }
  return !a && !b;
}
