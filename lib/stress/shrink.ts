// The one shrinking loop, and the passes that delete or replace whole datasets.
import { fits } from "../machine/input_builder.ts";
import { compareWeights, type ShrinkPass, spans, using } from "../machine/shrink_pass.ts";
import { digestOf } from "../system/digest.ts";
import type { Goal } from "./input_source.ts";
import type { Searchable } from "./searchable.ts";
import { type StressTest, testOf } from "./test.ts";

export type Datasets = readonly unknown[];

/** A shrink pass over a whole input. A step may have to run a program to find its candidates. */
export interface InputPass<Input = Datasets> {
  name: string;
  steps: (input: Input) => Iterable<Iterable<Input> | AsyncIterable<Input>>;
}

/**
 * Runs every pass again and again, until none helps or the goal is over, and returns the smallest
 * input that still fails. `testFor` gives nothing for a candidate that is no valid input.
 */
export async function runPasses<Input>(
  start: Input,
  passes: () => InputPass<Input>[],
  testFor: (candidate: Input) => StressTest | undefined,
  goal: Goal,
): Promise<Input> {
  let best = start;
  const tried = new Set([digestOf(testFor(start)?.input ?? "")]);

  async function takeFirstFailing(step: Iterable<Input> | AsyncIterable<Input>): Promise<boolean> {
    for await (const candidate of step) {
      if (goal.isOver()) return false;
      const test = testFor(candidate);
      if (!test) continue;
      const hash = digestOf(test.input);
      if (tried.has(hash)) continue;
      tried.add(hash);
      if (await goal.stillFails(test)) {
        best = candidate;
        return true;
      }
    }
    return false;
  }

  /** Returns the index of the first step from `from` on that helps. */
  async function runSteps(pass: InputPass<Input>, from: number): Promise<number | undefined> {
    let index = 0;
    for (const step of pass.steps(best)) {
      if (goal.isOver()) break;
      if (index >= from && (await takeFirstFailing(step))) return index;
      index++;
    }
    return undefined;
  }

  for (let before; before !== best && !goal.isOver();) {
    before = best;
    for (const pass of passes()) {
      // After a success a pass goes on from the same step, since the bolder ones have just failed.
      for (let step: number | undefined = 0; step !== undefined;) step = await runSteps(pass, step);
    }
  }
  return best;
}

/** Runs `runPasses` on an input that is a list of a problem's datasets. */
export function shrink(
  problem: Searchable,
  { datasets, name }: StressTest,
  goal: Goal & { passes: () => InputPass[] },
): Promise<Datasets> {
  const testFor = (candidate: Datasets): StressTest | undefined =>
    fits(problem, candidate) ? testOf(problem, candidate, name) : undefined;
  return runPasses(datasets, goal.passes, testFor, goal);
}

/**
 * The candidates that weigh less than a dataset. An extreme one is allowed only if the dataset is
 * extreme.
 */
export function* smallerThan(
  dataset: unknown,
  candidates: Iterable<unknown>,
  { weight, extreme }: Searchable,
  goal: Goal,
): Generator<unknown, void> {
  const mayBeExtreme = extreme?.(dataset) !== undefined;
  const limit = weight(dataset);
  for (const candidate of candidates) {
    // Making the candidates of a large dataset takes time, even if none is worth a run.
    if (goal.isOver()) return;
    if (compareWeights(weight(candidate), limit) < 0 && (mayBeExtreme || !extreme?.(candidate)))
      yield candidate;
  }
}

export function smallestFirst({ weight }: Searchable, datasets: Datasets): unknown[] {
  const weighed = datasets.map((dataset) => ({ dataset, weight: weight(dataset) }));
  return weighed.sort((a, b) => compareWeights(a.weight, b.weight)).map(({ dataset }) => dataset);
}

/** Delta debugging: drops halves of the datasets, then quarters, and so on down to each. */
export const DELETE_DATASETS: InputPass = {
  name: "delete datasets",
  steps: (input) => using(spans(input.length), ([from, to]) => [input.toSpliced(from, to - from)]),
};

/**
 * A bug that needs 128 datasets seldom depends on what they hold, so this makes each a copy of the
 * smallest.
 */
export function copySmallest(problem: Searchable): InputPass {
  return {
    name: "copy the smallest dataset",
    *steps(input) {
      if (input.length <= 2) return;
      const [smallest] = smallestFirst(problem, input);
      yield [input.map(() => smallest)];
    },
  };
}

/**
 * Runs one of the problem's passes: first on all the datasets at once if they are equal, and then
 * on each.
 */
export function onEachDataset(
  problem: Searchable,
  { name, steps }: ShrinkPass,
  goal: Goal,
): InputPass {
  function* stepsOn(
    dataset: unknown,
    put: (smaller: unknown) => Datasets,
  ): Generator<Iterable<Datasets>, void> {
    for (const step of steps(dataset)) yield using(smallerThan(dataset, step, problem, goal), put);
  }
  return {
    name,
    *steps(input) {
      if (input.length > 2 && new Set(input.map(problem.write)).size === 1)
        yield* stepsOn(input[0], (smaller) => input.map(() => smaller));
      for (const [index, dataset] of input.entries())
        yield* stepsOn(dataset, (smaller) => input.with(index, smaller));
    },
  };
}
