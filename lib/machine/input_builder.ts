import type { Range } from "../text/bound.ts";
import { type Framing, having, type Problem } from "./problem.ts";

export const ANY_NUMBER = { min: 0, max: 1_000_000_000 };

/** How many datasets a valid input holds. An input with none is valid for some, but tests nothing. */
export function datasetRange(framing: Framing): Range {
  if (framing.kind === "single") return { min: 1, max: 1 };
  const { min, max } = (framing.kind === "counted" ? framing.range : undefined) ?? ANY_NUMBER;
  return { min: Math.max(1, min), max };
}

/** The text before the first of `count` datasets. */
export function opening({ framing }: Problem, count: number): string {
  return framing.kind === "counted" ? `${count}\n` : "";
}

/** The text after the last dataset. */
export function closing({ framing }: Problem): string {
  return framing.kind === "terminated" ? `${framing.terminator}\n` : "";
}

/** A whole input in the statement's exact layout. */
export function writeInput<Dataset>(
  problem: Problem<Dataset>,
  datasets: readonly Dataset[],
): string {
  return (
    opening(problem, datasets.length) +
    datasets.map(having(problem, "write").write).join("") +
    closing(problem)
  );
}

/** When to stop taking datasets. */
export interface Enough {
  /** At this many, or at the most that the problem allows. */
  most?: number;
  /** At this much text, once there are as many datasets as the problem needs. */
  bytes?: number;
}

/**
 * The totals count as used up once this many datasets in a row, or this much text, did not fit in
 * them.
 */
const MOST_PASSED_OVER = { datasets: 20, bytes: 500_000 };

/** Adds the dataset to `sums`, unless that would break a total. Returns whether it did. */
function addTo<Dataset>(
  sums: Map<string, number>,
  problem: Problem<Dataset>,
  dataset: Dataset,
): boolean {
  const totals = [...(problem.totals?.(dataset) ?? [])];
  if (totals.some(([name, { value, max }]) => (sums.get(name) ?? 0) + value > max)) return false;
  for (const [name, { value }] of totals) sums.set(name, (sums.get(name) ?? 0) + value);
  return true;
}

/** True if the datasets make a valid input: their number is in range, and every total is kept. */
export function fits<Dataset>(problem: Problem<Dataset>, datasets: readonly Dataset[]): boolean {
  const { min, max } = datasetRange(problem.framing);
  if (datasets.length < min || datasets.length > max) return false;
  const sums = new Map<string, number>();
  return datasets.every((dataset) => addTo(sums, problem, dataset));
}

/** As `takeDatasets`, but one at a time, so that they need not fit in memory together. */
export function* streamDatasets<Dataset>(
  problem: Problem<Dataset>,
  source: Iterator<Dataset>,
  { most = Infinity, bytes = Infinity }: Enough,
): Generator<Dataset, void> {
  const { min, max } = datasetRange(problem.framing);
  const { write } = having(problem, "write");
  const sums = new Map<string, number>();
  const taken = { datasets: 0, bytes: 0 };
  let passedOver = { datasets: 0, bytes: 0 };
  while (taken.datasets < Math.min(most, max) && (taken.bytes < bytes || taken.datasets < min)) {
    const next = source.next();
    if (next.done) return;
    if (addTo(sums, problem, next.value)) {
      taken.datasets++;
      if (bytes < Infinity) taken.bytes += write(next.value).length;
      passedOver = { datasets: 0, bytes: 0 };
      yield next.value;
    } else {
      passedOver.bytes += write(next.value).length;
      if (++passedOver.datasets >= MOST_PASSED_OVER.datasets) return;
      if (passedOver.bytes >= MOST_PASSED_OVER.bytes && taken.datasets >= min) return;
    }
  }
}

/**
 * Takes datasets for one input, and skips those that would exceed a total. If the source ends or
 * the totals are used up too soon, there may be fewer than the problem needs, so check with `fits`.
 */
export function takeDatasets<Dataset>(
  problem: Problem<Dataset>,
  source: Iterator<Dataset>,
  enough: Enough = {},
): Dataset[] {
  return [...streamDatasets(problem, source, enough)];
}

/** A source of datasets that never ends. */
export function* endless<Dataset>(make: () => Dataset): Generator<Dataset, never> {
  for (;;) yield make();
}

/**
 * An endless source that repeats its first 300 datasets, since thousands of full draws take
 * seconds.
 */
export function* repeating<Dataset>(make: () => Dataset): Generator<Dataset, never> {
  const made: Dataset[] = [];
  for (let index = 0; ; index++) yield (made[index % 300] ??= make());
}
