// Parts from which a problem builds `simpler`. Each gives its boldest change first.
import { commonPrefix } from "../text/lines.ts";

/** One named way to make a dataset smaller. stress/shrink.ts is the loop that runs them. */
export interface ShrinkPass<Dataset = unknown> {
  name: string;
  /**
   * Each step lists valid candidates, the boldest first. The loop skips those that weigh no less,
   * and takes the first that still fails. It then asks for that one's steps, and goes on from the
   * same step. So a step should cost nothing until it is iterated.
   */
  steps(this: void, dataset: Dataset): Iterable<Iterable<Dataset>>;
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

/** The list with a span left out, as long as `least` items stay. */
export function* shorter<T>(items: readonly T[], least = 0): Generator<T[], void> {
  for (const [from, to] of spans(items.length)) {
    if (items.length - (to - from) >= least) yield items.toSpliced(from, to - from);
  }
}

/** The list with the items of a span made plain, where that changes any. */
export function* plainer<T>(items: readonly T[], plain: (item: T) => T): Generator<T[], void> {
  for (const [from, to] of spans(items.length)) {
    const span = items.slice(from, to);
    if (span.every((item) => plain(item) === item)) continue;
    yield items.slice(0, from).concat(span.map(plain), items.slice(to));
  }
}

/** The list with one item replaced by one of its simpler forms. */
export function* eachSimpler<T>(
  items: readonly T[],
  simpler: (item: T) => Iterable<T>,
): Generator<T[], void> {
  for (const [index, item] of items.entries()) {
    for (const form of simpler(item)) yield items.with(index, form);
  }
}

/** Up to here every lower number is tried: a fault need not go away for good at some threshold. */
const TRY_ALL = 100;

/** Numbers from `least` up to just below `value`: all the small ones, then ever closer to it. */
export function* lower(value: number, least: number): Generator<number, void> {
  for (let small = least; small < Math.min(value, TRY_ALL); small++) yield small;
  for (let gap = Math.floor(value / 2); gap >= 1; gap = Math.floor(gap / 2)) {
    if (value - gap >= TRY_ALL) yield value - gap;
  }
}

/** Makes a candidate from each change. */
export function* using<T, U>(changes: Iterable<T>, make: (change: T) => U): Generator<U, void> {
  for (const change of changes) yield make(change);
}

/** Takes from each kind of change in turn, so that no timid change waits in front of a bold one. */
export function* inTurn<T>(...kinds: Iterable<T>[]): Generator<T, void> {
  const queue = kinds.map((kind) => kind[Symbol.iterator]());
  for (let kind = queue.shift(); kind; kind = queue.shift()) {
    const next = kind.next();
    if (next.done) continue;
    yield next.value;
    queue.push(kind);
  }
}

/** The candidates that weigh less than `dataset`, for changes that do not always make it simpler. */
export function* lighter<Dataset>(
  dataset: Dataset,
  weight: (dataset: Dataset) => number[],
  candidates: Iterable<Dataset>,
): Generator<Dataset, void> {
  const current = weight(dataset);
  for (const candidate of candidates) {
    if (compareWeights(weight(candidate), current) < 0) yield candidate;
  }
}
