import { InputError } from "../text/input_error.ts";
import { splitLines } from "../text/lines.ts";
import { Output, printed } from "../text/output.ts";
import { datasetRange, writeInput } from "./input_builder.ts";
import type { Machine, Patience, Problem } from "./problem.ts";

/** Starting a watch costs as much as a small dataset, so one covers what is read in this time. */
const READ_AHEAD_MS = 2;
/** A watch ends after this, so that each dataset has nearly the whole time limit. */
const WATCH_MS = 200;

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

/** What can be read without waiting long. Those read before a fault come out before the fault. */
function* bursts<Dataset>(datasets: Iterable<Dataset>): Generator<Dataset[], void> {
  let burst: Dataset[] = [];
  let until = performance.now() + READ_AHEAD_MS;
  try {
    for (const dataset of datasets) {
      burst.push(dataset);
      if (performance.now() < until) continue;
      yield burst;
      [burst, until] = [[], performance.now() + READ_AHEAD_MS];
    }
  } catch (error) {
    yield burst;
    throw error;
  }
  yield burst;
}

/** Reading and printing may wait for another process, so they stay outside the watch. */
function* watchedAnswers<Dataset>(
  machine: Machine<Dataset>,
  datasets: Iterable<Dataset>,
): Generator<string, void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let [text, number] = ["", 0];
  const output = new Output((bytes) => (text += decoder.decode(bytes)));
  for (const burst of bursts(datasets)) {
    for (let done = 0; done < burst.length; text = "") {
      machine.watch?.(() => {
        const until = performance.now() + WATCH_MS;
        do machine.answer(finalState(machine, burst[done]), output, ++number);
        while (++done < burst.length && performance.now() < until);
      });
      output.flush();
      yield text;
    }
  }
}

/** Prints the answer to each dataset as it arrives. */
export function printAnswers<Dataset>(
  machine: Machine<Dataset>,
  datasets: Iterable<Dataset>,
  output: Output,
): void {
  let number = 0;
  if (machine.watch) for (const text of watchedAnswers(machine, datasets)) output.text(text);
  else
    for (const dataset of datasets) machine.answer(finalState(machine, dataset), output, ++number);
}

/** The answers to the datasets of one input, each as its own text. */
export function answers<Dataset>(
  machine: Machine<Dataset>,
  datasets: readonly Dataset[],
): string[] {
  const texts: string[] = [];
  const some = (): void => {
    const until = performance.now() + WATCH_MS;
    do texts.push(answerTo(machine, datasets[texts.length], texts.length + 1));
    while (texts.length < datasets.length && performance.now() < until);
  };
  while (texts.length < datasets.length) underTimeLimit(machine, some);
  return texts;
}

export function underTimeLimit<T>({ watch }: Pick<Machine, "watch">, work: () => T): T {
  return watch ? watch(work) : work();
}

/** Prints the output for an input. The datasets before a fault are answered too. */
export async function solve(
  problem: Problem,
  datasets: Iterable<unknown>,
  output: Output,
  patience?: Patience,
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
      output.text(await problem.solution(writeInput(problem, read), patience));
  }
}

/**
 * The dataset whose answer holds a line of the output, or else the last. A program does not say
 * which lines are whose, so there it is known only for one dataset, or one line for each.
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
