// Shrinks an input by its problem's format: first which datasets it holds, and then each of them.
import { fits } from "../machine/input_builder.ts";
import { inTurn, isExhaustive, type ShrinkPass } from "../machine/shrink_pass.ts";
import { takeBatch } from "./batch.ts";
import type { Goal, Shrinking } from "./input_source.ts";
import type { Searchable } from "./searchable.ts";
import {
  copySmallest,
  type Datasets,
  DELETE_DATASETS,
  type InputPass,
  onEachDataset,
  shrink,
  smallerThan,
  smallestFirst,
} from "./shrink.ts";
import { type StressTest, testOf } from "./test.ts";

/**
 * A candidate that fails in a batch must be confirmed in a run by itself. Doing that after every
 * batch would double the runs, so it is done after this many.
 */
const BATCHES_BETWEEN_RUNS_ALONE = 4;

class DatasetPasses {
  private readonly problem: Searchable;
  private readonly goal: Goal;
  private readonly onOneDataset: ShrinkPass[];
  /** Unset once a batch has given a result that the same candidate alone did not. */
  private batches: Goal["batches"];
  /** The dataset whose candidates have all passed in batches. */
  private exhausted: unknown;

  constructor(problem: Searchable, datasets: Datasets, goal: Goal) {
    this.problem = problem;
    this.goal = goal;
    this.batches = goal.batches;
    const others = datasets.length > 1 ? smallestFirst(problem, datasets) : [];
    const swapDatasets = {
      name: "swap for another dataset of the failing input",
      steps: () => [others.slice(0, this.batches ? undefined : 1)],
    };
    this.onOneDataset = [swapDatasets, ...problem.shrinkPasses];
  }

  readonly passes = (): InputPass[] => {
    const { problem, goal } = this;
    const isBatched = (input: Datasets): boolean =>
      this.batches !== undefined && input.length === 1;
    const unlessBatched = ({ name, steps }: InputPass): InputPass => ({
      name,
      steps: (input) => (isBatched(input) ? [] : steps(input)),
    });
    return [
      { name: "isolate the wrong dataset", steps: (input) => [this.isolated(input)] },
      DELETE_DATASETS,
      copySmallest(problem),
      {
        name: "all passes, in batches",
        steps: (input) => (isBatched(input) ? [this.foundInBatches(input[0])] : []),
      },
      ...this.onOneDataset.map((pass) => unlessBatched(onEachDataset(problem, pass, goal))),
    ];
  };

  /** Most bugs need only the dataset that was answered wrongly, or that and the one before. */
  private isolated(input: Datasets): Datasets[] {
    const wrong = this.goal.wrongDataset?.();
    if (!wrong) return [];
    return [1, 2, wrong].map((count) => input.slice(Math.max(0, wrong - count), wrong));
  }

  /** A much smaller dataset that fails in a batch. Only a run alone will prove that it fails. */
  private async *foundInBatches(dataset: unknown): AsyncGenerator<Datasets, void> {
    let smallest = dataset;
    for (let step = 0; step < BATCHES_BETWEEN_RUNS_ALONE; step++) {
      if (!this.batches || smallest === this.exhausted || this.goal.isOver()) break;
      smallest = await this.firstWrongInBatches(smallest, this.batches);
    }
    if (smallest === dataset) return;
    yield [smallest];
    // The loop resumes here only if that candidate passed by itself, so batches cannot be trusted.
    this.batches = undefined;
  }

  /**
   * Tries the candidates of every pass, many in one run, and returns the smallest that is answered
   * wrongly, or else the dataset itself. The dataset goes in after them as a control: if it passes
   * there, the bug depends on the other datasets, and a batch says nothing about a candidate alone.
   */
  private async firstWrongInBatches(
    dataset: unknown,
    { size, wrongDatasetIn }: NonNullable<Goal["batches"]>,
  ): Promise<unknown> {
    const { problem, goal } = this;
    function* candidatesOf({ steps }: ShrinkPass): Generator<unknown, void> {
      for (const step of steps(dataset)) yield* step;
    }
    const all = inTurn(...this.onOneDataset.map(candidatesOf));
    const candidates = smallerThan(dataset, all, problem, goal);
    while (!goal.isOver()) {
      const batch = smallestFirst(problem, takeBatch(problem, size, candidates, size.max - 2));
      if (batch.length === 0) return (this.exhausted = dataset);
      // Another dataset follows the control, as some bugs show only in the last one.
      const input = [...batch, dataset, batch[0]];
      const wrong = fits(problem, input) ? await wrongDatasetIn(testOf(problem, input)) : undefined;
      if (wrong !== undefined && wrong <= batch.length) return batch[wrong - 1];
      if (wrong !== batch.length + 1) break;
    }
    this.batches = undefined;
    return dataset;
  }
}

export async function shrinkDatasets(
  problem: Searchable,
  start: StressTest,
  goal: Goal,
): Promise<Shrinking> {
  const { passes } = new DatasetPasses(problem, start.datasets, goal);
  const smallest = await shrink(problem, start, { ...goal, passes });
  if (goal.isOver()) return "stopped";
  const isMinimal = smallest.every((dataset) => isExhaustive(problem.shrinkPasses, dataset));
  return isMinimal ? "minimal" : "large";
}
