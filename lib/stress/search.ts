import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { pMapIterable } from "p-map";
import type { Reference } from "../judge/reference.ts";
import { ProblemError } from "../machine/errors.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { confirm, type Confirmed, type SetAside } from "./confirm.ts";
import { Coverage } from "./coverage.ts";
import { FRESH_FIRST } from "./format_inputs.ts";
import type { InputSource, Size } from "./input_source.ts";
import type { DrawOptions } from "./random_tests.ts";
import { Schedule } from "./schedule.ts";
import { ShapeTimes } from "./shape_times.ts";
import type { StoredTest } from "./stored_tests.ts";
import type { StressResult, Submission } from "./submission.ts";
import type { StressTest } from "./test.ts";

export interface Plan extends DrawOptions {
  /** For the drawn inputs. Every stored one is tried first, however long that takes. */
  seconds: number;
  stored: readonly StoredTest[];
  source: InputSource;
  /** False leaves out the runs under sanitizers that end a clean search of C or C++ source. */
  sanitizes?: boolean;
  /** How many inputs to run at once, if not one on each core. */
  jobs?: number;
  onProgress: (text: string) => void;
}

export interface Found extends Confirmed {
  /** The input that it was found in, before shrinking, and that as a stored test if it is one. */
  foundIn: StressTest;
  stored?: StoredTest;
}

/** The stored tests are one sequence of inputs, and each size of drawn ones is another. */
type Sequence = "stored" | Size;

interface Attempt {
  sequence: Sequence;
  index: number;
  result: StressResult;
}

/** How an attempt ended. It has no result if its input could not be had, or was passed over. */
type Ended = Attempt | { error: unknown } | undefined;

/** One on each core. One thread feeds them all, so more than four would only wait. */
export function usualJobs(): number {
  return Math.min(4, availableParallelism());
}

/** If the largest inputs have fewer bytes than this and run quickly, they get less of the time. */
const SHORT_BYTES = 2000;
/** However short the search is, it draws up to this many inputs to get the answers that a pass needs. */
const LEAST_DRAWS = 16;
/** How long the reference may take on an input that the user asked about. */
const GIVEN_FILE_SECONDS = 20;
const PROGRESS_MS = 100;
/** While one input is slow, the other cores may run this many later ones, whose results wait for it. */
const MOST_AHEAD = 500;
/** A core would idle between inputs that are this quick, so twice as many of them run at once. */
const QUICK_MS = 10;

/** Goes through the stored tests and then drawn ones. Results are taken in order, however many run at once. */
export class Search {
  readonly coverage = new Coverage();

  private jobs: number;
  private readonly submission: Submission;
  private readonly plan: Plan;
  private readonly schedule: Schedule;
  /** The number of the input to try next. */
  private readonly next = { stored: 0, small: 0, large: 0 };
  private readonly shapeTimes = new ShapeTimes();
  private largeRunning = 0;
  /** How long a small input has lately taken, from drawing it to its verdict. */
  private smallMs = QUICK_MS;
  private isSmallOnly = false;
  private lastProgress = -Infinity;

  constructor(submission: Submission, plan: Plan) {
    this.submission = submission;
    this.plan = plan;
    this.jobs = plan.jobs ?? usualJobs();
    this.schedule = new Schedule(plan.seconds, plan.source.sizes);
  }

  /** The next confirmed failure that `isWanted`, or nothing once the time is up. */
  async find(isWanted: (result: StressResult) => boolean): Promise<Found | undefined> {
    for (let attempt; (attempt = await this.nextAttempt(isWanted));) {
      const { sequence, index, result } = attempt;
      const stored = sequence === "stored" ? this.plan.stored[index] : undefined;
      if (result.verdict === "DATA") {
        const where = stored?.kind === "case" ? `${escaped(stored.name)}/` : "";
        throw new ProblemError(`${where}${result.cause ?? ""}, so one of the two is wrong`);
      }
      const confirmed = await confirm(this.submission, result, this.jobs > 1);
      if (typeof confirmed !== "string") return { ...confirmed, foundIn: result.test, stored };
      this.setAside(attempt, confirmed);
    }
    return undefined;
  }

  /** For a program that is known to be too slow: it gets only small inputs, and little time for each. */
  keepToSmallInputs(): void {
    this.isSmallOnly = true;
  }

  /** If our batch, our worker or our second copy may have caused the failure, the search goes on without that. */
  private setAside({ sequence, index, result }: Attempt, why: SetAside): void {
    const { submission, coverage } = this;
    coverage.setAside[why] = (coverage.setAside[why] ?? 0) + 1;
    if (why === "once") return;
    this.next[sequence] = index;
    if (why === "batch") submission.limitBatches(result.test.datasets.length >> 3);
    else if (why === "worker" || why === "flaky") submission.dropWorker();
    else {
      this.jobs = 1;
      submission.forgetFailures();
    }
  }

  /** Nothing is left running when this returns. */
  private async nextAttempt(
    isWanted: (result: StressResult) => boolean,
  ): Promise<Attempt | undefined> {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const running = new Set<Promise<unknown>>();
    const start = (sequence: Sequence, index: number): { result: Promise<Ended> } => {
      // An error waits its turn too, or a later input's could come before an earlier failure.
      const result: Promise<Ended> = this.attempt(sequence, index, controller.signal)
        .catch((error: unknown) => ({ error }))
        .finally(() => running.delete(result));
      running.add(result);
      return { result };
    };
    const started = async function* (search: Search): AsyncGenerator<{ result: Promise<Ended> }> {
      for (const [sequence, index] of search.inputs(controller.signal)) {
        yield start(sequence, index);
        while (running.size >= search.mostAtOnce(sequence)) await Promise.race(running);
      }
    };
    try {
      const ahead = this.jobs === 1 ? 1 : MOST_AHEAD;
      const options = { concurrency: ahead, backpressure: ahead };
      for await (const attempt of pMapIterable(started(this), ({ result }) => result, options)) {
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

  /** Says which input is to be run next, until the search is over. */
  private *inputs(cancel: AbortSignal): Generator<[Sequence, number], void> {
    const { schedule, plan } = this;
    const next = { ...this.next };
    while (next.stored < plan.stored.length && !this.isSmallOnly && !cancel.aborted)
      yield ["stored", next.stored++];
    while (plan.source.sizes.length > 0 && !cancel.aborted) {
      const isDone = this.isSmallOnly
        ? schedule.isSmallDone
        : schedule.isDone && !this.lacksEvidence(next.small + next.large);
      if (isDone) return;
      const size = this.isSmallOnly ? "small" : schedule.nextSize(this.areSizesAlike(next.large));
      const started = performance.now();
      const waitsForLarge = this.largeRunning > 0;
      yield [size, next[size]++];
      schedule.charge(waitsForLarge ? "large" : size, (performance.now() - started) / 1000);
    }
  }

  private mostAtOnce(sequence: Sequence): number {
    const isQuick = sequence === "small" && this.largeRunning === 0 && this.smallMs < QUICK_MS;
    return isQuick && this.jobs > 1 ? 2 * this.jobs : this.jobs;
  }

  private lacksEvidence(drawn: number): boolean {
    if (!this.submission.jury.reference) return drawn === 0;
    return drawn < LEAST_DRAWS && this.coverage.searchedAnswers.size < 2;
  }

  private areSizesAlike(largeDrawn: number): boolean {
    const bytes = this.coverage.largest.at(0)?.test.input.length ?? 0;
    return largeDrawn > FRESH_FIRST && bytes < SHORT_BYTES && !this.slowInput();
  }

  /** The input that the program was slowest on, if it took a real part of the time limit. */
  private slowInput(): StressTest | undefined {
    const { quickest, jury } = this.submission;
    const { slowest } = this.coverage;
    const isSlow = slowest && slowest.execution.seconds - quickest > jury.seconds / 20;
    return isSlow ? slowest.test : undefined;
  }

  private async testAt(
    sequence: Sequence,
    index: number,
    cancel: AbortSignal,
  ): Promise<StressTest | undefined> {
    const { problem, batchSize } = this.submission;
    if (sequence === "stored") {
      const test = await this.plan.stored[index].read();
      if (test) problem?.addSamples?.(test.datasets);
      return test;
    }
    const context = { cancel, batchSize, slowest: this.slowInput() };
    const test = await this.plan.source.draw(sequence, index, context);
    if (!test) this.coverage.dropped++;
    return test;
  }

  private async attempt(
    sequence: Sequence,
    index: number,
    cancel: AbortSignal,
  ): Promise<Attempt | undefined> {
    const { submission } = this;
    const mayUseWorker = sequence === "small";
    const isGiven = sequence === "stored" && this.plan.stored[index].kind === "file";
    if (sequence === "large") this.largeRunning++;
    const started = performance.now();
    try {
      const test = await this.testAt(sequence, index, cancel);
      if (!test || cancel.aborted) return undefined;
      const own = { mayUseWorker, seconds: isGiven ? GIVEN_FILE_SECONDS : undefined };
      const ask: Reference = (_, wait) => submission.reference.answer(test, { ...wait, ...own });
      const seconds = this.isSmallOnly ? submission.shortLimit() : undefined;
      const judge = (): Promise<StressResult> =>
        submission.judge(test, ask, { cancel, mayUseWorker, seconds });
      const { origin = "" } = test;
      if (sequence === "small" && this.shapeTimes.isOverItsShare(origin)) return undefined;
      const result = await (sequence === "small" ? this.shapeTimes.time(origin, judge) : judge());
      if (isGiven && submission.jury.reference && !result.answeredBy)
        submission.jury.evidence.noteUnusableTest(
          `${escaped(test.name)}: the reference ran out of time, stack or memory on it`,
        );
      return { sequence, index, result };
    } finally {
      if (sequence === "large") this.largeRunning--;
      if (sequence === "small") this.smallMs += (performance.now() - started - this.smallMs) / 20;
    }
  }

  private note({ sequence, index, result }: Attempt): void {
    const { submission, plan } = this;
    this.next[sequence] = index + 1;
    submission.note(result);
    const stored = sequence === "stored" ? plan.stored[index] : undefined;
    this.coverage.add(submission.jury, result, stored);
    if (performance.now() - this.lastProgress < PROGRESS_MS) return;
    this.lastProgress = performance.now();
    const { origin, name } = result.test;
    plan.onProgress(
      `searching: ${grouped(submission.runs)} inputs, now ${escaped(origin ?? name)}`,
    );
  }
}
