// The right output, whether rules or a program give it.
import { InputError } from "../text/input_error.ts";
import { splitLines } from "../text/lines.ts";
import type { Output } from "../text/output.ts";
import { datasetRange, writeInput } from "./datasets.ts";
import type { Problem } from "./problem.ts";
import { answers, answerTo, printAnswers } from "./run.ts";

/** Prints the output for an input. The datasets before a fault are answered too. */
export async function printSolved(
  problem: Problem,
  datasets: Iterable<unknown>,
  output: Output,
): Promise<void> {
  if (!problem.solution) {
    printAnswers(problem, datasets, output);
    return;
  }
  const read: unknown[] = [];
  let isWhole = false;
  try {
    for (const dataset of datasets) read.push(dataset);
    isWhole = true;
  } finally {
    if (
      isWhole ||
      (read.length >= datasetRange(problem.framing).min && problem.framing.kind !== "single")
    )
      output.text(await problem.solution(writeInput(problem, read)));
  }
}

/** The output for each dataset; or, since a program does not say which is whose, one for them all. */
export async function solved(
  problem: Problem,
  datasets: readonly unknown[],
  seconds?: number,
): Promise<string[]> {
  return problem.solution
    ? [await problem.solution(writeInput(problem, datasets), seconds)]
    : answers(problem, datasets);
}

/** The dataset whose answer holds a line of the output, or else the last; if that can be told. */
export function datasetAnswering(
  problem: Problem,
  datasets: Iterable<unknown>,
  line: number,
): { number: number; dataset: unknown } | undefined {
  let [number, lines] = [0, 0];
  let last: unknown;
  try {
    for (const dataset of datasets) {
      [number, last] = [number + 1, dataset];
      if (problem.solution) {
        if (number > 1) return undefined;
      } else if ((lines += splitLines(answerTo(problem, dataset, number)).length) >= line) break;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return number > 0 ? { number, dataset: last } : undefined;
}
