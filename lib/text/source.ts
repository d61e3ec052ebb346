/** Gives the next bytes of an input, or nothing at its end. A chunk lasts until the next call. */
export type Source = () => Uint8Array | undefined;

export const CHUNK = 1 << 16;

export function sourceOf(input: string | Uint8Array, chunk = CHUNK): Source {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  let at = 0;
  return () => (at < bytes.length ? bytes.subarray(at, (at += chunk)) : undefined);
}

/** The same source, showing each chunk to `watch` on its way. */
export function watched(source: Source, watch: (chunk: Uint8Array) => void): Source {
  return () => {
    const chunk = source();
    if (chunk) watch(chunk);
    return chunk;
  };
}

export function concat(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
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

/** Bytes that can be read again from their start, and that need not fit in memory. */
export type Content = () => Source;

export function contentOf(input: string | Uint8Array): Content {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  return () => sourceOf(bytes);
}
