// Starting a program costs far more than one dataset does, so an input takes many of them.
import { datasetRange, takeDatasets } from "../machine/input_builder.ts";
import type { Problem } from "../machine/problem.ts";
import type { Range } from "../text/bound.ts";

/** A batch is kept this small, so that a slow but right program gets through it in time. */
const MOST = { bytes: 1 << 16, datasets: 300 };

/** The fewest and the most datasets that a batch holds. */
export function batchSizeOf({ framing }: Problem): Range {
  const { min, max } = datasetRange(framing);
  return { min, max: Math.max(min, Math.min(max, MOST.datasets)) };
}

export function takeBatch(
  problem: Problem,
  { min, max }: Range,
  datasets: Iterator<unknown>,
  most = Infinity,
): unknown[] {
  return takeDatasets(problem, datasets, {
    most: Math.max(min, Math.min(most, max)),
    bytes: MOST.bytes,
  });
}
