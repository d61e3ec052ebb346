import { spans } from "../../machine/shrink_pass.ts";
import type { Edit } from "./replayer.ts";

/** The ends of the halves that a binary search for `value` turns down, from the lowest up. */
function bisections(value: bigint): bigint[] {
  const ends: bigint[] = [];
  for (let rest = value; rest > 0n; rest &= rest - 1n)
    ends.push((rest & (rest - 1n)) + (rest & -rest) - 1n);
  return ends.reverse();
}

/** Past this many bits, an exact threshold is not worth a run for each. */
const EXACT_BITS = 65;

/**
 * Whole numbers below `value`, from 0 up. Taking the first that still fails, again and again, is a
 * binary search on the number of bits and then on the number: each round asks what the last one
 * did before it asks anything new, and those answers are remembered.
 */
export function smaller(value: bigint): bigint[] {
  const bits = value.toString(2).length;
  const shorter = bisections(BigInt(bits)).map((length) => 2n ** length - 1n);
  const digits = String(value);
  const round = bits > 4 ? [2n ** BigInt(bits - 1), 10n ** BigInt(digits.length - 1)] : [];
  const close = bisections(value).slice(0, bits > EXACT_BITS ? 3 : undefined);
  const all = [
    0n,
    1n,
    2n,
    3n,
    ...shorter,
    ...round,
    ...close,
    ...(bits > 32 ? [value / 10n, BigInt(digits.slice(1))] : []),
  ];
  return [...new Set(all)].filter((each) => each < value).sort((a, b) => (a < b ? -1 : 1));
}

/** A long list is tried in no more pieces than this, since each costs a run. */
const MOST = { pieces: 16, singles: 64 };

/** The halves of a length, its quarters and so on, as [from, count]. None is wider than `widest`. */
export function* pieces(length: number, widest = length): Generator<[number, number], void> {
  for (const [from, to] of spans(length)) {
    const count = to - from;
    if (length > MOST.singles && from === 0 && count * MOST.pieces < length) return;
    if (count <= widest) yield [from, count];
  }
}

/** Changes that are tried together, the boldest first. It is a function so that skipping it is free. */
export type Move = () => Iterable<Edit>;
