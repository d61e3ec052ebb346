import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { pMapIterable } from "p-map";
import { ProblemError } from "../machine/errors.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { confirm, type Confirmed, type SetAside } from "./confirm.ts";
import { Coverage } from "./coverage.ts";
import { type InputGenerator, seedFor } from "./generator.ts";
import { type DrawOptions, randomFor, RandomTests, unlessDropped } from "./random_tests.ts";
import { SlowReference } from "./slow_reference.ts";
import type { StoredTest } from "./stored_tests.ts";
import type { StressResult, Submission } from "./submission.ts";
import type { StressTest } from "./test.ts";

export interface Plan extends DrawOptions {
  /** For the drawn inputs. Every stored one is tried first, however long that takes. */
  seconds: number;
  stored: readonly StoredTest[];
  generator?: InputGenerator;
  /** False leaves out the runs under sanitizers that end a clean search of C or C++ source. */
  sanitizes?: boolean;
  /** How many inputs to run at once, if not one on each core. */
  jobs?: number;
  onProgress: (text: string) => void;
}

/** The stored and the small inputs are one sequence, and the large ones another. */
type Size = "small" | "large";

export interface Found extends Confirmed {
  /** The input that it was found in, before shrinking, and that as a stored test if it is one. */
  foundIn: StressTest;
  source?: StoredTest;
}

interface Attempt {
  size: Size;
  /** Its number in that sequence. */
  index: number;
  result: StressResult;
  stored?: StoredTest;
}

/** One on each core. One thread feeds them all, so more than four would only wait. */
export function usualJobs(): number {
  return Math.min(4, availableParallelism());
}

/** The share of the time that goes to large inputs: usually, and if size has little to show. */
const LARGE_SHARE = { usual: 0.6, ifSmall: 0.2 };
/** A round has small inputs and then large ones. It takes half of the time, and at most this long. */
const ROUND_SECONDS = 5;
/** Where the bounds allow only so many bytes, and the program is quick, size has little to show. */
const SMALL_BYTES = 2000;
/** So many large inputs are drawn afresh before the slowest is varied. */
const FRESH_FIRST = 8;

/** Goes through the stored tests and then drawn ones. Results are taken in order, however many run at once. */
export class Search {
  readonly coverage = new Coverage();

  private jobs: number;
  private readonly submission: Submission;
  private readonly plan: Plan;
  private random: RandomTests;
  private readonly reference: SlowReference;
  /** The number of the input to try next. */
  private readonly next = { small: 0, large: 0 };
  private drawingSeconds = 0;

  constructor(submission: Submission, plan: Plan) {
    this.submission = submission;
    this.plan = plan;
    this.jobs = plan.jobs ?? usualJobs();
    this.random = new RandomTests(submission.problem, submission.batchSize, plan);
    this.reference = new SlowReference(submission.jury);
  }

  /** The next confirmed failure that `isWanted`, or nothing once the time is up. */
  async find(isWanted: (result: StressResult) => boolean): Promise<Found | undefined> {
    for (let attempt; (attempt = await this.nextAttempt(isWanted));) {
      const { result, stored } = attempt;
      if (result.verdict === "DATA") {
        const where = stored?.kind === "case" ? `${escaped(stored.name)}/` : "";
        throw new ProblemError(`${where}${result.cause ?? ""}, so one of the two is wrong`);
      }
      const confirmed = await confirm(this.submission, result, this.jobs > 1);
      if (typeof confirmed !== "string")
        return { ...confirmed, foundIn: result.test, source: stored };
      this.setAside(attempt, confirmed);
    }
    return undefined;
  }

  /** Where the failure was of our making, the input is tried again without its cause. */
  private setAside({ size, index, result }: Attempt, why: SetAside): void {
    const { submission, coverage } = this;
    coverage.setAside[why] = (coverage.setAside[why] ?? 0) + 1;
    if (why === "once") return;
    this.next[size] = index;
    if (why === "clash") {
      this.jobs = 1;
      submission.forgetFailures();
    } else {
      submission.limitBatches(result.test.datasets.length >> 3);
      this.random = new RandomTests(submission.problem, submission.batchSize, this.plan);
    }
  }

  /** Nothing is left running when this returns. */
  private async nextAttempt(
    isWanted: (result: StressResult) => boolean,
  ): Promise<Attempt | undefined> {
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

  private *schedule(cancel: AbortSignal): Generator<[Size, number], void> {
    const { stored, seconds } = this.plan;
    const next = { ...this.next };
    let last = performance.now();
    while (!cancel.aborted) {
      const now = performance.now();
      if (next.small + next.large > stored.length) this.drawingSeconds += (now - last) / 1000;
      if (this.drawingSeconds >= seconds) return;
      last = now;
      const size = next.small < stored.length ? "small" : this.sizeNow(next.large);
      yield [size, next[size]++];
    }
  }

  private sizeNow(largeDrawn: number): Size {
    const { seconds, generator } = this.plan;
    if (this.random.large.length === 0) return "small";
    if (this.random.small.length === 0 && !generator) return "large";
    const bytes = this.coverage.largest.at(0)?.test.input.length ?? 0;
    const isSmall = largeDrawn > FRESH_FIRST && bytes < SMALL_BYTES && !this.isSlowSomewhere();
    const partOfRound = (this.drawingSeconds / Math.min(ROUND_SECONDS, seconds / 2)) % 1;
    return partOfRound < 1 - LARGE_SHARE[isSmall ? "ifSmall" : "usual"] ? "small" : "large";
  }

  private draw(make: () => StressTest, isLarge = false): StressTest | undefined {
    const test = unlessDropped(make, isLarge);
    if (!test) this.coverage.dropped++;
    return test;
  }

  /** The generator takes turns with the shapes. */
  private smallTest(
    index: number,
    cancel: AbortSignal,
  ): StressTest | undefined | Promise<StressTest> {
    const { generator, seed } = this.plan;
    if (!generator) return this.draw(() => this.random.smallTest(index));
    if (index % 2 === 1 && this.random.small.length > 0)
      return this.draw(() => this.random.smallTest(index >> 1));
    return generator.test(this.submission.problem, [seedFor(seed, index)], cancel);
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
    if (stored) test = await stored.read();
    else
      test =
        size === "small"
          ? await this.smallTest(index - this.plan.stored.length, cancel)
          : this.draw(() => this.largeTest(index), true);
    if (!test || cancel.aborted) return undefined;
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
