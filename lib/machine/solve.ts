import { InputError } from "../text/input_error.ts";
import { splitLines } from "../text/lines.ts";
import { type Output, printed } from "../text/output.ts";
import { datasetRange, writeInput } from "./input_builder.ts";
import type { Machine, Problem, Simulator, WaitOptions } from "./problem.ts";
import { bursts, underTimeLimit } from "./time_limit.ts";

/** The time limit is restarted this often, so that each dataset gets nearly all of it. */
const RENEW_MS = 200;

/** Runs a dataset to its end and returns the final state. */
export function finalState<Dataset, State>(
  machine: Pick<Machine<Dataset, State>, "start" | "step">,
  dataset: Dataset,
): State {
  const state = machine.start(dataset);
  while (machine.step(state) !== null);
  return state;
}

/** The answer to dataset `number` of an input. */
export function answerTo<Dataset>(
  machine: Machine<Dataset>,
  dataset: Dataset,
  number: number,
): string {
  return printed((output) => machine.answer(finalState(machine, dataset), output, number));
}

/** Reading and printing may wait for another process, so they stay outside the time limit. */
function printLimitedAnswers<Dataset>(
  problem: Simulator<Dataset>,
  datasets: Iterable<Dataset>,
  output: Output,
  seconds?: number,
): void {
  const deadline = seconds && performance.now() + seconds * 1000;
  let number = 0;
  for (const burst of bursts(datasets)) {
    let done = 0;
    const answerSome = (some: Output): void => {
      const until = performance.now() + RENEW_MS;
      do problem.answer(finalState(problem, burst[done]), some, ++number);
      while (++done < burst.length && performance.now() < until);
    };
    while (done < burst.length) {
      const left = deadline && (deadline - performance.now()) / 1000;
      output.text(underTimeLimit(problem, () => printed(answerSome), left));
    }
  }
}

/** Prints the answer to each dataset as it arrives. A user's rules may be given `seconds` for all. */
export function printAnswers<Dataset>(
  problem: Simulator<Dataset>,
  datasets: Iterable<Dataset>,
  output: Output,
  seconds?: number,
): void {
  let number = 0;
  if (problem.withTimeLimit) printLimitedAnswers(problem, datasets, output, seconds);
  else
    for (const dataset of datasets) problem.answer(finalState(problem, dataset), output, ++number);
}

/** Prints the output for an input. The datasets before a fault are answered too. */
export async function solve(
  problem: Problem,
  datasets: Iterable<unknown>,
  output: Output,
  wait?: WaitOptions,
): Promise<void> {
  if (!problem.solution) {
    printAnswers(problem, datasets, output, wait?.seconds);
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
      output.text(await problem.solution(writeInput(problem, read), wait));
  }
}

/**
 * The dataset whose answer holds a given line of the output, or else the last dataset. A program
 * does not say which lines belong to which dataset. So with a `solution`, this is known only if
 * there is one dataset, or one line for each.
 */
export function datasetAnswering(
  problem: Problem,
  datasets: Iterable<unknown>,
  line: number,
  linesInAll?: number,
): { number: number; dataset: unknown } | undefined {
  let found;
  let count = 0;
  let lines = 0;
  try {
    for (const dataset of datasets) {
      count++;
      if (lines < line) found = { number: count, dataset };
      lines += problem.solution ? 1 : splitLines(answerTo(problem, dataset, count)).length;
      if (!problem.solution && lines >= line) break;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return !problem.solution || count === 1 || count === linesInAll ? found : undefined;
}
