import { availableParallelism } from "node:os";
import { pMapIterable } from "p-map";
import type { Verdict } from "../judge/verdict.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { randomTests } from "./random_tests.ts";
import type { StoredTest } from "./stored_tests.ts";
import type { StressResult, StressTest, Submission } from "./submission.ts";

/** One thread feeds them all, so more would only wait. */
const MOST_JOBS = 4;

export interface Plan {
  seed: number;
  /** For the drawn inputs. Every stored one is tried first, however long that takes. */
  seconds: number;
  extreme: boolean;
  stored: readonly StoredTest[];
  /** How many inputs to run at once, if not one on each core. */
  jobs?: number;
  onProgress: (text: string) => void;
}

export interface Attempt {
  index: number;
  result: StressResult;
  stored?: StoredTest;
}

/** What has been tried, for the report of a clean run. */
export interface Coverage {
  stored: Map<StoredTest, Verdict>;
  /** Datasets, by their shape. */
  drawn: Map<string, number>;
  largestBytes: number;
}

/** Goes through the stored inputs and then the drawn ones. Their order alone decides what is found. */
export class Search {
  readonly coverage: Coverage = { stored: new Map(), drawn: new Map(), largestBytes: 0 };
  jobs: number;
  /** The number of the input to try next. */
  next = 0;

  private readonly submission: Submission;
  private readonly plan: Plan;
  private readonly drawn: (index: number) => StressTest;
  private drawingMs = 0;

  constructor(submission: Submission, plan: Plan) {
    this.submission = submission;
    this.plan = plan;
    this.jobs = plan.jobs ?? Math.min(MOST_JOBS, availableParallelism());
    this.drawn = randomTests(submission, plan.extreme, plan.seed);
  }

  /** The next attempt that `isWanted`, or nothing once the time is up. Nothing is left running. */
  async find(isWanted: (result: StressResult) => boolean): Promise<Attempt | undefined> {
    const controller = new AbortController();
    const running = new Set<Promise<unknown>>();
    const start = (index: number): Promise<Attempt | { error: unknown } | undefined> => {
      // An error waits its turn too, or a later input's could come before an earlier failure.
      const attempt = this.attempt(index, controller.signal).catch((error: unknown) => ({ error }));
      running.add(attempt);
      return attempt.finally(() => running.delete(attempt));
    };
    try {
      const options = { concurrency: this.jobs, backpressure: this.jobs === 1 ? 1 : 8 * this.jobs };
      for await (const attempt of pMapIterable(this.indexes(controller.signal), start, options)) {
        if (!attempt) continue;
        if ("error" in attempt) throw attempt.error;
        this.note(attempt);
        if (isWanted(attempt.result)) return attempt;
      }
      return undefined;
    } finally {
      controller.abort();
      await Promise.all(running);
    }
  }

  private *indexes(cancel: AbortSignal): Generator<number, void> {
    let last = performance.now();
    for (let index = this.next; !cancel.aborted; index++) {
      const now = performance.now();
      if (index > this.plan.stored.length) this.drawingMs += now - last;
      if (this.drawingMs >= this.plan.seconds * 1000) return;
      last = now;
      yield index;
    }
  }

  private async attempt(index: number, cancel: AbortSignal): Promise<Attempt | undefined> {
    const stored = this.plan.stored.at(index);
    const test = stored ? stored.read() : this.drawn(index - this.plan.stored.length);
    if (!test || cancel.aborted) return undefined;
    return { index, stored, result: await this.submission.judge(test, undefined, cancel) };
  }

  private note({ index, result, stored }: Attempt): void {
    const { name: origin, datasets, input } = result.test;
    const { coverage, submission } = this;
    this.next = index + 1;
    submission.note(result);
    if (stored) coverage.stored.set(stored, result.verdict);
    else coverage.drawn.set(origin, (coverage.drawn.get(origin) ?? 0) + datasets.length);
    coverage.largestBytes = Math.max(coverage.largestBytes, input.length);
    this.plan.onProgress(
      `searching: ${grouped(submission.datasetsTried)} datasets, now ${escaped(origin)}`,
    );
  }
}
