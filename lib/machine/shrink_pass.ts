// What a shrink pass is, and the parts that passes are built from.
import { commonPrefix } from "../text/lines.ts";

/** One named way to make a dataset smaller. stress/shrink.ts is the loop that runs them. */
export interface ShrinkPass<Dataset = unknown> {
  name: string;
  /**
   * Each step lists valid candidates, the boldest first. The loop skips those that weigh no less,
   * and takes the first that still fails. It then asks for that one's steps, and goes on from the
   * same step. So a step should cost nothing until it is iterated. See also `SKIPPED`.
   */
  steps(this: void, dataset: Dataset): Iterable<Iterable<Dataset>>;
}

/** The step that a pass gives in place of those that it leaves out because the dataset is large. */
export const SKIPPED: Iterable<never> = [];

/** True if no pass leaves anything out for this dataset, so that it can be called minimal. */
export function isExhaustive<Dataset>(
  passes: readonly ShrinkPass<Dataset>[],
  dataset: Dataset,
): boolean {
  return passes.every(({ steps }) => ![...steps(dataset)].includes(SKIPPED));
}

/** A step that costs nothing until it is iterated. */
export function* lazily<T>(make: () => Iterable<T>): Generator<T, void> {
  yield* make();
}

/** Orders weights by their first difference. */
export function compareWeights(a: readonly number[], b: readonly number[]): number {
  const index = commonPrefix(a, b);
  return index < a.length && index < b.length ? a[index] - b[index] : a.length - b.length;
}

/** Ranges [from, to) of a list: all of it, its halves, its quarters, and so on down to each item. */
export function* spans(length: number): Generator<[number, number], void> {
  for (let width = length; width > 0; width = width === 1 ? 0 : Math.ceil(width / 2)) {
    for (let from = 0; from < length; from += width) yield [from, Math.min(length, from + width)];
  }
}

/** Delta debugging: a step for each span, as long as those are no narrower than `narrowest`. */
export function* spanSteps<T>(
  length: number,
  candidatesFor: (from: number, count: number) => Iterable<T>,
  narrowest = 1,
): Generator<Iterable<T>, void, void> {
  for (const [from, to] of spans(length)) {
    if (from === 0 && to < narrowest) return yield SKIPPED;
    yield lazily(() => candidatesFor(from, to - from));
  }
}

/** Makes a candidate from each change. */
export function* using<T, U>(changes: Iterable<T>, make: (change: T) => U): Generator<U, void> {
  for (const change of changes) yield make(change);
}

/**
 * Takes from each kind of change in turn, so that one kind's small changes do not delay another's
 * large ones.
 */
export function* inTurn<T>(...kinds: Iterable<T>[]): Generator<T, void> {
  const queue = kinds.map((kind) => kind[Symbol.iterator]());
  for (let kind = queue.shift(); kind; kind = queue.shift()) {
    const next = kind.next();
    if (next.done) continue;
    yield next.value;
    queue.push(kind);
  }
}
