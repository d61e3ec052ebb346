import { failsAlike } from "../judge/verdict.ts";
import { OutOfTime } from "../machine/errors.ts";
import { fits } from "../machine/input_builder.ts";
import { inTurn, isExhaustive, type ShrinkPass } from "../machine/shrink_pass.ts";
import { digestOf } from "../system/digest.ts";
import { Interrupted } from "../system/interrupt.ts";
import { takeBatch } from "./batch.ts";
import { choicePasses, MOST_CHOICES } from "./choice_passes.ts";
import type { InputGenerator } from "./generator.ts";
import type { TextDataset } from "./searchable.ts";
import {
  copySmallest,
  type Datasets,
  DELETE_DATASETS,
  type Goal,
  type InputPass,
  onEachDataset,
  shrink,
  smallerThan,
  smallestFirst,
} from "./shrink.ts";
import type { StressResult, Submission } from "./submission.ts";
import { type StressTest, testOf } from "./test.ts";

/** A timeout is shrunk only to inputs that take this many times the limit, so that it is one anywhere. */
const WELL_PAST = 2;
/** Each step of shrinking a timeout is a wait, so it gets no more time than this. */
const TIMEOUT_SECONDS = 8;
const LARGE_BYTES = 1 << 17;
/** Proving each step that was found in a batch would double the runs. */
const STEPS_BETWEEN_PROOFS = 4;

/** How shrinking ended. */
export interface Shrunk {
  /** Why the failure was not shrunk to the end, or the search was not finished. */
  cutShort?: "time" | "interrupt" | "slow" | "no choices" | "no answer";
  /** True if every shrink pass was tried to its end. */
  isMinimal: boolean;
  shrinkingRuns: number;
}

/** A failure being made smaller. Whenever it is stopped, `best` fails as the first one did. */
export class FailureShrinker implements Goal {
  private best: StressResult;
  private readonly submission: Submission;
  private readonly deadline: number;
  private readonly onBetter: (best: StressResult) => void;
  private readonly generator: InputGenerator | undefined;
  /** With no format, these take the place of all other passes. */
  private choicePasses: InputPass[] | undefined;
  /** Swaps a dataset for a smaller one that the first failing input had too. */
  private readonly swapDatasets: ShrinkPass;
  private readonly passed: Set<string>;
  /** Ever smaller inputs that outlasted a short limit, but have not been given the full one. */
  private readonly presumedTimeouts: StressTest[] = [];
  /** True once a program that timed out has proved to be slow, and not stuck. */
  private isSlow = false;
  /** True if some candidate could not be judged, as the reference did not answer it. */
  private lacksAnswers = false;
  /** False once trying many candidates in one run has proved unreliable with this fault. */
  private canBatch: boolean;
  /** The dataset whose candidates have all passed in batches. */
  private exhausted: unknown;

  constructor(
    submission: Submission,
    failure: StressResult,
    seconds: number,
    onBetter: (best: StressResult) => void,
    generator?: InputGenerator,
  ) {
    const { problem, passes, batchSize } = submission;
    this.submission = submission;
    this.best = failure;
    this.deadline =
      performance.now() + (failure.verdict === "TLE" ? TIMEOUT_SECONDS : seconds) * 1000;
    this.onBetter = onBetter;
    this.generator = generator;
    const { datasets } = failure.test;
    const others = datasets.length > 1 ? smallestFirst(problem, datasets) : [];
    this.swapDatasets = {
      name: "swap datasets",
      steps: () => [others.slice(0, this.canBatch ? undefined : 1)],
    };
    this.passed = new Set(
      passes.filter(({ verdict }) => verdict === "AC").map(({ test }) => digestOf(test.input)),
    );
    this.canBatch =
      failure.difference?.dataset !== undefined && batchSize.min === 1 && batchSize.max >= 5;
  }

  /** Goes on until no pass keeps the failure, or says why it stopped before. */
  async run(): Promise<Shrunk & { failure: StressResult }> {
    const { problem, runs } = this.submission;
    const cutShort = await this.shrinkToEnd().catch((error: unknown) => {
      if (error instanceof Interrupted) return "interrupt" as const;
      if (error instanceof OutOfTime) return "time" as const;
      throw error;
    });
    const isMinimal =
      !cutShort &&
      !this.lacksAnswers &&
      this.best.test.datasets.every((dataset) =>
        problem.hasNoFormat
          ? ((dataset as TextDataset).choices ?? []).length <= MOST_CHOICES
          : isExhaustive(problem.shrinkPasses, dataset),
      );
    return { failure: this.best, cutShort, isMinimal, shrinkingRuns: this.submission.runs - runs };
  }

  private async shrinkToEnd(): Promise<Shrunk["cutShort"]> {
    const { problem, jury } = this.submission;
    const needsAnswers = this.best.verdict === "WA" || this.best.verdict === "PE";
    if (needsAnswers && !jury.reference) return "no answer";
    const start = problem.hasNoFormat ? await this.withChoices() : this.best.test;
    if (!start) return "no choices";
    const isDone = await shrink(problem, start, this);
    if (!(await this.confirmTimeouts()) || this.isSlow) return "slow";
    if (problem.hasNoFormat && this.generator?.whyNotSupplied) return "no choices";
    return isDone ? undefined : "time";
  }

  /** The failing input with every choice behind it, if the generator printed it. */
  private async withChoices(): Promise<StressTest | undefined> {
    const { generator } = this;
    const { test } = this.best;
    const { text, choices } = test.datasets[0] as TextDataset;
    if (!generator || !choices) return undefined;
    const started = performance.now();
    const again = generator.whyNotSupplied ? { text, choices } : await generator.record(choices);
    this.choicePasses = choicePasses(generator, this, 1 + (performance.now() - started) / 250);
    return again.text === text ? { ...test, datasets: [again] } : undefined;
  }

  passes(): InputPass[] {
    if (this.choicePasses) return this.choicePasses;
    const { problem } = this.submission;
    const unlessBatched = ({ name, steps }: InputPass): InputPass => ({
      name,
      steps: (input) => (this.canBatch && input.length === 1 ? [] : steps(input)),
    });
    return [
      { name: "isolate the wrong dataset", steps: () => [this.isolated()] },
      DELETE_DATASETS,
      copySmallest(problem),
      {
        name: "all passes, in batches",
        steps: (input) => (this.canBatch && input.length === 1 ? [this.suspects(input[0])] : []),
      },
      ...this.datasetPasses().map((pass) => unlessBatched(onEachDataset(problem, pass, this))),
    ];
  }

  async stillFails(candidate: StressTest): Promise<boolean> {
    const { submission, best } = this;
    if (this.passed.has(digestOf(candidate.input))) return false;
    // Waiting out the full limit at every step would use up the time, so a hang is cut short.
    const seconds = submission.shortLimit(
      best.verdict === "TLE" ? undefined : best.execution.seconds,
    );
    const result = await submission.runLike(best, candidate, seconds);
    this.lacksAnswers ||= !result;
    if (!result) return false;
    if (best.verdict === "TLE") {
      // Any further, and a slow program would be shrunk to the edge of the limit.
      this.isSlow ||= result.verdict !== "TLE" && result.execution.seconds > seconds / 3;
      if (result.verdict === "TLE") this.presumedTimeouts.push(candidate);
      return result.verdict === "TLE";
    }
    // Too much output for a large input may only be a long wrong answer, which a small one shows too.
    const isLongAnswer =
      best.verdict === "OLE" && result.verdict === "WA" && best.test.input.length > LARGE_BYTES;
    if (!failsAlike(result, best) && !isLongAnswer) return false;
    this.best = result;
    this.onBetter(result);
    return true;
  }

  isOver(): boolean {
    return this.isSlow || performance.now() > this.deadline;
  }

  private datasetPasses(): ShrinkPass[] {
    return [this.swapDatasets, ...this.submission.problem.shrinkPasses];
  }

  /** Most faults need only the dataset that was answered wrongly, or that and the one before. */
  private isolated(): Datasets[] {
    const wrong = this.best.difference?.dataset;
    if (!wrong) return [];
    return [1, 2, wrong].map((count) =>
      this.best.test.datasets.slice(Math.max(0, wrong - count), wrong),
    );
  }

  /** A much smaller dataset that fails in a batch. Only a run alone will prove that it fails. */
  private async *suspects(dataset: unknown): AsyncGenerator<Datasets, void> {
    let lead = dataset;
    for (let step = 0; step < STEPS_BETWEEN_PROOFS; step++) {
      if (!this.canBatch || lead === this.exhausted || this.isOver()) break;
      lead = await this.firstWrongInBatches(lead);
    }
    if (lead === dataset) return;
    yield [lead];
    // The loop asks for more only if that one passed alone.
    this.canBatch = false;
  }

  /**
   * Tries the candidates of every pass, many in one run, and returns the smallest that is answered
   * wrongly, or else the dataset itself. That goes in after them as a control: if it passes there,
   * the fault depends on a dataset's company, and a batch says nothing about a candidate alone.
   */
  private async firstWrongInBatches(dataset: unknown): Promise<unknown> {
    const { submission } = this;
    const { problem, batchSize } = submission;
    function* candidatesOf({ steps }: ShrinkPass): Generator<unknown, void> {
      for (const step of steps(dataset)) yield* step;
    }
    const candidates = smallerThan(
      dataset,
      inTurn(...this.datasetPasses().map(candidatesOf)),
      problem,
      this,
    );
    while (!this.isOver()) {
      const batch = smallestFirst(
        problem,
        takeBatch(problem, batchSize, candidates, batchSize.max - 2),
      );
      if (batch.length === 0) return (this.exhausted = dataset);
      // Something follows the control, as some faults show only in the last dataset.
      const input = [...batch, dataset, batch[0]];
      const result = fits(problem, input) && (await submission.runAnswered(testOf(problem, input)));
      const wrong =
        result && failsAlike(result, this.best) ? result.difference?.dataset : undefined;
      if (wrong !== undefined && wrong <= batch.length) return batch[wrong - 1];
      if (wrong !== batch.length + 1) break;
    }
    this.canBatch = false;
    return dataset;
  }

  /**
   * Makes a presumed timeout that is well past the limit the best: the last, or else the one half way
   * back, and so on. True if it is the last.
   */
  private async confirmTimeouts(): Promise<boolean> {
    const { submission, presumedTimeouts: presumed } = this;
    for (let count = presumed.length; count > 0; count >>= 1) {
      const result = await submission.runUnanswered(
        presumed[count - 1],
        WELL_PAST * submission.jury.seconds,
      );
      if (result.verdict !== "TLE") continue;
      this.best = result;
      return count === presumed.length;
    }
    return presumed.length === 0;
  }
}
