/** The ends of the halves that a binary search for `value` turns down, from the lowest up. */
function bisections(value: bigint): bigint[] {
  const ends: bigint[] = [];
  for (let rest = value; rest > 0n; rest &= rest - 1n)
    ends.push((rest & (rest - 1n)) + (rest & -rest) - 1n);
  return ends.reverse();
}

/** Past this many bits, an exact threshold is not worth a run for each. */
export const EXACT_BITS = 65;

/**
 * Whole numbers below `value`, from 0 up. Taking the first that still fails, again and again, is a
 * binary search on the number of bits and then on the number: each round asks what the last one
 * did before it asks anything new, and those answers are remembered.
 */
export function numbersBelow(value: bigint): bigint[] {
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
