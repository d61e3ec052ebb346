// A problem file's code may never end, so whatever runs it does so under a time limit.
import type { Source } from "../text/source.ts";
import type { Problem } from "./problem.ts";

/**
 * Starting a time limit costs as much as a small dataset, so one limit covers all that is read in
 * this time.
 */
const BURST_MS = 5;
/**
 * This much input is read before a time limit starts, so that a slow pipe does not use the limit
 * up.
 */
const READ_AHEAD_BYTES = 1 << 20;

let lastHeartbeat = 0;

/** Our own loops call this as they go, so that their time is not charged to a problem file's code. */
export function heartbeat(): void {
  lastHeartbeat = performance.now();
}

export function secondsSinceHeartbeat(): number {
  return (performance.now() - lastHeartbeat) / 1000;
}

export function underTimeLimit<T>({ withTimeLimit }: Problem, work: () => T, seconds?: number): T {
  return withTimeLimit ? withTimeLimit(work, seconds) : work();
}

/**
 * Takes the items in batches, each inside one call of `around`. Items before an error are still
 * yielded.
 */
export function* bursts<T>(
  items: Iterable<T>,
  around = (take: () => void): void => take(),
): Generator<T[], void> {
  const iterator = items[Symbol.iterator]();
  let isDone = false as boolean;
  while (!isDone) {
    const burst: T[] = [];
    try {
      around(() => {
        const until = performance.now() + BURST_MS;
        do {
          const next = iterator.next();
          if (next.done) isDone = true;
          else burst.push(next.value);
        } while (!isDone && performance.now() < until);
      });
    } finally {
      yield burst;
    }
  }
}

/** Reads datasets under the problem's time limit, and waits for their bytes outside it. */
export function* readUnderTimeLimit<T>(
  problem: Problem,
  source: Source,
  read: (source: Source) => Iterable<T>,
): Generator<T, void> {
  const ahead: Uint8Array[] = [];
  let bytes = 0;
  let hasEnded = false;
  function readAhead(): void {
    while (!hasEnded && bytes < READ_AHEAD_BYTES) {
      const chunk = source();
      if (chunk) ahead.push(new Uint8Array(chunk));
      bytes += chunk?.length ?? 0;
      hasEnded = !chunk;
    }
  }
  function nextChunk(): Uint8Array | undefined {
    if (ahead.length === 0) readAhead();
    const chunk = ahead.shift();
    bytes -= chunk?.length ?? 0;
    return chunk;
  }
  // A generator, since `read` may run the problem's code before it returns.
  function* datasets(): Generator<T, void> {
    yield* read(nextChunk);
  }
  const around = (take: () => void): void => {
    readAhead();
    underTimeLimit(problem, take);
  };
  for (const burst of bursts(datasets(), around)) yield* burst;
}
