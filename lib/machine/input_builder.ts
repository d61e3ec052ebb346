import type { Range } from "../text/terms.ts";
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
