// The passes that make a dataset shorter.
import { times } from "../../machine/collections.ts";
import { SKIPPED } from "../../machine/shrink_pass.ts";
import { clamped } from "../fields.ts";
import type { NumberToken, Token } from "../read/parse_tree.ts";
import { numbersBelow } from "./binary_search.ts";
import { edgeSequences } from "./graph_passes.ts";
import {
  deleteSpansOf,
  LONG_LIST,
  type ParsedDataset,
  type Sequence,
  setValues,
  type Step,
} from "./parsed_dataset.ts";
import type { Edit } from "./replayer.ts";

/**
 * Cuts as many positions as can go, and then ever fewer. Short candidates come first, since a slow
 * program is quick on those.
 */
function* cutByBisection(spare: number, without: (count: number) => Edit[]): Step {
  for (const left of numbersBelow(BigInt(spare))) yield* without(spare - Number(left));
}

/** Binary search for the shortest start. For a bug that needs a 7, `4 / 5 7 2 9` becomes `2 / 5 7`. */
export function* keepStart({ sequences }: ParsedDataset): Generator<Step, void> {
  for (const { length, spare, without } of sequences.values())
    yield cutByBisection(spare, (count) => without(Math.max(0, length - count), count));
}

/** Binary search for the shortest middle, which keeps a palindrome one: `abcba` becomes `bcb`. */
export function* keepMiddle({ sequences }: ParsedDataset): Generator<Step, void> {
  for (const [part, { spare }] of sequences) {
    if (part.kind !== "chars") continue;
    yield cutByBisection(spare >> 1, (count) => [
      setValues([[part, part.value.slice(count, -count)]]),
    ]);
  }
}

/** Delta debugging. For a bug that needs a 5 before a 9, `4 / 5 7 2 9` becomes `3 / 5 2 9`. */
export function* deleteSpans({ sequences, isPartial }: ParsedDataset): Generator<Step, void> {
  for (const sequence of sequences.values()) yield* deleteSpansOf(sequence);
  if (isPartial) yield SKIPPED;
}

function amountsAt(dataset: ParsedDataset, { itemAt }: Sequence, position: number): NumberToken[] {
  return dataset.values(itemAt(position)).filter(({ kind }) => kind === "number");
}

/** The sequences that can get shorter, and whose items start with some amount. */
function sequencesOfAmounts(dataset: ParsedDataset): Sequence[] {
  return [...dataset.sequences.values(), ...edgeSequences(dataset)].filter(
    (sequence) =>
      sequence.length > 1 &&
      sequence.spare > 0 &&
      [0, sequence.length - 1].some(
        (position) => amountsAt(dataset, sequence, position).length > 0,
      ),
  );
}

function cutAndSet(
  { without }: Sequence,
  from: number,
  count: number,
  amounts: Map<Token, bigint>,
): Edit {
  const [edit] = without(from, count);
  return { ...edit, valueFor: (token) => edit.valueFor?.(token) ?? amounts.get(token) };
}

/**
 * Fills the first items with the total of each field, as few as can hold it, and cuts the others.
 * Each amount stays `gap` further from its bound than the one before, for a list that has no repeats.
 */
function* pack(dataset: ParsedDataset, sequence: Sequence, names: string[], gap: number): Step {
  const { length, spare, itemAt } = sequence;
  const amounts = new Map<Token, bigint>();
  let kept = Math.max(1, length - spare);
  for (const name of names) {
    const column = times(length, (position) =>
      dataset.values(itemAt(position)).find((token) => token.name === name),
    );
    let total = 0n;
    for (const token of column) total += BigInt(token?.value ?? 0);
    const sign = total < 0n ? -1n : 1n;
    for (const [position, token] of column.entries()) {
      if (total * sign <= 0n && position >= kept) break;
      if (!token) continue;
      const margin = BigInt(gap * position);
      const [min, max] = [token.min, token.max].map(BigInt);
      const amount = clamped(total, min < 0n ? min + margin : min, max > 0n ? max - margin : max);
      amounts.set(token, amount);
      total -= amount;
      kept = Math.max(kept, position + 1);
    }
  }
  if (kept < length) yield cutAndSet(sequence, kept, length - kept, amounts);
}

/**
 * Hypothesis's "redistribute": amounts move from the last items to the first, which keeps their sum.
 * For a bug that needs a sum of 25 from numbers up to 10, `4 / 6 7 6 6` becomes `3 / 10 10 5`.
 */
export function* redistribute(dataset: ParsedDataset): Generator<Step, void> {
  for (const sequence of sequencesOfAmounts(dataset)) {
    // Two items are left to `mergeItems`, which comes last and so is tried less often.
    if (sequence.length === 2) continue;
    const amounts = [0, sequence.length - 1].flatMap((at) => amountsAt(dataset, sequence, at));
    const names = [...new Set(amounts.map(({ name }) => name))];
    if (names.length > 1) yield pack(dataset, sequence, names, 0);
    for (const name of names) for (const gap of [0, 1]) yield pack(dataset, sequence, [name], gap);
  }
}

function* mergeWithNext(dataset: ParsedDataset, sequence: Sequence, position: number): Step {
  const next = amountsAt(dataset, sequence, position + 1);
  const sums = new Map<Token, bigint>();
  for (const token of amountsAt(dataset, sequence, position)) {
    const other = next.find(({ name }) => name === token.name);
    const sum = BigInt(token.value) + BigInt(other?.value ?? 0);
    if (other && sum >= token.min && sum <= token.max) sums.set(token, sum);
  }
  if (sums.size > 0) yield cutAndSet(sequence, position + 1, 1, sums);
}

/**
 * "Redistribute" for one pair: two neighbours become one that holds their sum.
 * For a bug that needs a sum of 2, `2 / 1 1` becomes `1 / 2`.
 */
export function* mergeItems(dataset: ParsedDataset): Generator<Step, void> {
  for (const sequence of sequencesOfAmounts(dataset)) {
    if (sequence.length > LONG_LIST) yield SKIPPED;
    else
      yield* times(sequence.length - 1, (position) => mergeWithNext(dataset, sequence, position));
  }
}
