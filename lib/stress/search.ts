import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { pMapIterable } from "p-map";
import type { JuryProgram } from "../programs/jury_program.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { Coverage } from "./coverage.ts";
import { generateTest } from "./generator.ts";
import { type DrawOptions, randomFor, RandomTests } from "./random_tests.ts";
import { SlowReference } from "./slow_reference.ts";
import type { StoredTest } from "./stored_tests.ts";
import type { StressResult, Submission } from "./submission.ts";
import type { StressTest } from "./test.ts";

export interface Plan extends DrawOptions {
  /** For the drawn inputs. Every stored one is tried first, however long that takes. */
  seconds: number;
  stored: readonly StoredTest[];
  generator?: JuryProgram;
  /** False leaves out the runs under sanitizers that end a clean search of C or C++ source. */
  sanitizes?: boolean;
  /** How many inputs to run at once, if not one on each core. */
  jobs?: number;
  onProgress: (text: string) => void;
}

/** The stored and the small inputs are one sequence, and the large ones another. */
type Size = "small" | "large";

export interface Attempt {
  size: Size;
  /** Its number in that sequence. */
  index: number;
  result: StressResult;
  stored?: StoredTest;
}

/** One thread feeds them all, so more would only wait. */
const MOST_JOBS = 4;
/** The tenths of the time, or the seconds out of ten in a longer search, that go to large inputs. */
const LARGE_TENTHS = { usual: [2, 3, 4, 6, 7, 9], ifSmall: [2, 7] };
/** Where the bounds allow only so many bytes, and the program is quick, size has little to show. */
const SMALL_BYTES = 2000;
/** So many large inputs are drawn afresh before the slowest is varied. */
const FRESH_FIRST = 8;

/** Goes through the stored tests and then drawn ones. Results are taken in order, however many run at once. */
export class Search {
  readonly coverage = new Coverage();
  jobs: number;

  private readonly submission: Submission;
  private readonly plan: Plan;
  private readonly random: RandomTests;
  private readonly reference: SlowReference;
  /** The number of the input to try next. */
  private readonly next = { small: 0, large: 0 };
  private drawingSeconds = 0;
  /** Once there is a failure that cannot be shrunk, only some more inputs are tried: smaller ones. */
  private limit = { bytes: Infinity, index: Infinity };

  constructor(submission: Submission, plan: Plan) {
    this.submission = submission;
    this.plan = plan;
    this.jobs = plan.jobs ?? Math.min(MOST_JOBS, availableParallelism());
    this.random = new RandomTests(submission.problem, submission.batchSize, plan);
    this.reference = new SlowReference(submission.jury);
  }

  /** The next attempt that `isWanted`, or nothing once the time is up. Nothing is left running. */
  async find(isWanted: (result: StressResult) => boolean): Promise<Attempt | undefined> {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const running = new Set<Promise<unknown>>();
    const start = ([size, index]: [Size, number]): Promise<
      Attempt | { error: unknown } | undefined
    > => {
      // An error waits its turn too, or a later input's could come before an earlier failure.
      const attempt = this.attempt(size, index, controller.signal).catch((error: unknown) => ({
        error,
      }));
      running.add(attempt);
      return attempt.finally(() => running.delete(attempt));
    };
    try {
      const options = { concurrency: this.jobs, backpressure: this.jobs === 1 ? 1 : 8 * this.jobs };
      for await (const attempt of pMapIterable(this.schedule(controller.signal), start, options)) {
        if (!attempt) continue;
        if ("error" in attempt) throw attempt.error;
        this.note(attempt);
        if (isWanted(attempt.result)) return attempt;
      }
      await this.reference.checkNotStuck();
      this.coverage.referenceHadNoRoom = this.reference.hasNoRoom;
      return undefined;
    } finally {
      controller.abort();
      await Promise.all(running);
    }
  }

  /** Goes back, so that the next search starts with this input. */
  retry({ size, index }: Attempt): void {
    this.next[size] = index;
  }

  lookForSmaller({ input }: StressTest, inputs: number): void {
    this.limit = {
      bytes: input.length,
      index: Math.min(this.limit.index, this.next.small + inputs),
    };
  }

  private *schedule(cancel: AbortSignal): Generator<[Size, number], void> {
    const { stored, seconds, generator } = this.plan;
    const next = { ...this.next };
    let last = performance.now();
    while (!cancel.aborted && next.small < this.limit.index) {
      const now = performance.now();
      if (next.small + next.large > stored.length) this.drawingSeconds += (now - last) / 1000;
      if (this.drawingSeconds >= seconds) return;
      last = now;
      const tenth = Math.floor(this.drawingSeconds / Math.min(1, seconds / 10)) % 10;
      const bytes = this.coverage.largest.at(0)?.test.input.length ?? 0;
      const isSmall = next.large > FRESH_FIRST && bytes < SMALL_BYTES && !this.isSlowSomewhere();
      let size: Size = LARGE_TENTHS[isSmall ? "ifSmall" : "usual"].includes(tenth)
        ? "large"
        : "small";
      if (this.random.small.length === 0 && !generator) size = "large";
      if (this.random.large.length === 0 || next.small < stored.length) size = "small";
      yield [size, next[size]++];
    }
  }

  /** The generator takes turns with the shapes. */
  private smallTest(index: number, cancel: AbortSignal): StressTest | Promise<StressTest> {
    const { generator, seed } = this.plan;
    if (!generator) return this.random.smallTest(index);
    if (index % 2 === 1 && this.random.small.length > 0) return this.random.smallTest(index >> 1);
    return generateTest(
      this.submission.problem,
      generator,
      randomFor(seed, index).int(1, 2 ** 31 - 1),
      cancel,
    );
  }

  private isSlowSomewhere(): boolean {
    const { quickest, jury } = this.submission;
    return (this.coverage.slowest?.execution.seconds ?? 0) - quickest > jury.seconds / 20;
  }

  /** Follows the running time, as Hypothesis's `target` does: the slowest input so far is varied. */
  private largeTest(index: number): StressTest {
    const { slowest } = this.coverage;
    const isItsTurn = index >= FRESH_FIRST && randomFor(this.plan.seed, index).chance(50);
    const mutated =
      slowest && isItsTurn && this.isSlowSomewhere()
        ? this.random.mutatedTest(slowest.test, index)
        : undefined;
    return mutated ?? this.random.largeTest(index);
  }

  private async attempt(
    size: Size,
    index: number,
    cancel: AbortSignal,
  ): Promise<Attempt | undefined> {
    const stored = size === "small" ? this.plan.stored.at(index) : undefined;
    let test;
    if (stored) test = stored.read();
    else
      test =
        size === "small"
          ? await this.smallTest(index - this.plan.stored.length, cancel)
          : this.largeTest(index);
    if (!test || test.input.length >= this.limit.bytes || cancel.aborted) return undefined;
    if (stored) this.submission.problem.addSamples?.(test.datasets);
    const result = await this.submission.judge(test, () => this.reference.answer(test, cancel), {
      cancel,
    });
    return { size, index, stored, result };
  }

  private note({ size, index, result, stored }: Attempt): void {
    const { submission } = this;
    this.next[size] = index + 1;
    submission.note(result);
    this.coverage.add(submission.problem, result, stored);
    const { origin, name } = result.test;
    this.plan.onProgress(
      `searching: ${grouped(submission.datasetsTried)} datasets, now ${escaped(origin ?? name)}`,
    );
  }
}
