import { performance } from "node:perf_hooks";
import type { Jury } from "../judge/jury.ts";
import { ReferenceFault } from "../judge/reference.ts";
import { sizeOf, type Test } from "../judge/test.ts";
import type { WaitOptions } from "../machine/problem.ts";
import type { Spool } from "../system/spool.ts";
import type { StressTest } from "./test.ts";

/** How long the first answer is waited for, when nothing is known of the reference's speed. */
export const FIRST_ANSWER_SECONDS = 5;
/** Once a reference has run out of time it is assumed to be a brute force, and gets only this long. */
const BRUTE_SECONDS = 0.5;
/** An answer is slow if it takes this much longer than the quickest, and more for each megabyte. */
const SLOW_SECONDS = 0.25;
/** The share of the search's time that a brute force's slow answers get. */
const SLOW_SHARE = 0.3;
/** Up to this many bytes, an input's length says little about how hard it is. */
const SHORT_BYTES = 1000;

type AnyTest = Test & Pick<StressTest, "origin" | "isTiny" | "isBeyondReference">;

/**
 * Asks a reference for every answer, until it first runs out of time, stack or memory. After that
 * it skips the inputs that are likely to be slow, whenever slow answers have used up their share of
 * the time.
 */
export class SlowReference {
  /** True once it has run out of stack or memory. */
  hasRunOutOfRoom = false;

  private readonly jury: Pick<Jury, "reference" | "seconds">;
  private readonly started = performance.now();
  /** By a test's origin, the size from which its answer is likely to be slow. */
  private readonly slowFrom = new Map<string | undefined, number>();
  private slowSeconds = 0;
  private quickest = Infinity;
  private largestAnswered = 0;
  private hasRunOut = false;

  constructor(jury: SlowReference["jury"]) {
    this.jury = jury;
  }

  /** How long to wait for an answer. A reference that would be accepted needs no more than this. */
  get patience(): number {
    return this.atLeast(Math.max(2, this.jury.seconds));
  }

  /**
   * Gives nothing for a test that is too large for the reference. With `wait.seconds`, no test is
   * skipped.
   */
  async answer(test: AnyTest, wait: WaitOptions = {}): Promise<Spool | undefined> {
    const { reference } = this.jury;
    const size = sizeOf(test);
    const isWanted = test.isTiny === true || wait.seconds !== undefined;
    if (!reference || test.isBeyondReference || (!isWanted && this.isBetterSkipped(test, size)))
      return undefined;
    const patience = this.hasRunOut ? this.atLeast(BRUTE_SECONDS) : this.patience;
    const seconds = wait.seconds ?? (test.isTiny ? undefined : patience);

    // A state machine answers before the call returns, so its time is `busy`. A program runs in
    // another process, so its time is how long our event loop was idle.
    const started = performance.now();
    const asked = reference(test, { ...wait, seconds });
    const busy = performance.now() - started;
    const before = performance.eventLoopUtilization();
    const answer = await asked.catch((error: unknown) => {
      if (!this.isExcused(error, test, size)) throw error;
      this.hasRunOut = true;
      this.hasRunOutOfRoom ||= error.reason === "room";
      return undefined;
    });
    const took = (busy + performance.eventLoopUtilization(before).idle) / 1000;
    if (answer) {
      this.largestAnswered = Math.max(this.largestAnswered, size);
      this.quickest = Math.min(this.quickest, took);
    }
    if (!answer || took > this.quickest + SLOW_SECONDS * (1 + size / 1e6)) {
      this.slowSeconds += took;
      const slowFrom = this.slowFrom.get(test.origin) ?? Infinity;
      this.slowFrom.set(test.origin, Math.min(slowFrom, size / 2));
    }
    return answer;
  }

  /**
   * Raises a wait to three times the quickest answer, since some brute forces take seconds on any
   * input.
   */
  private atLeast(seconds: number): number {
    if (this.quickest < Infinity) return Math.max(seconds, Math.ceil(30 * this.quickest) / 10);
    return this.hasRunOut ? seconds : Math.max(seconds, FIRST_ANSWER_SECONDS);
  }

  private isAsShortAsAnswered(size: number): boolean {
    return size <= Math.min(SHORT_BYTES, this.largestAnswered);
  }

  /**
   * Whether to go on without an answer. A brute force may run out of time, stack or memory. But if
   * it runs out of stack or memory on an input as short as one that it has answered, it has a bug.
   */
  private isExcused(error: unknown, test: AnyTest, size: number): error is ReferenceFault {
    if (test.isTiny || !(error instanceof ReferenceFault)) return false;
    return error.reason === "time" || (error.reason === "room" && !this.isAsShortAsAnswered(size));
  }

  private isBetterSkipped({ origin }: AnyTest, size: number): boolean {
    if (!this.hasRunOut || this.isAsShortAsAnswered(size)) return false;
    const slowFrom = this.slowFrom.get(origin) ?? 2 * this.largestAnswered;
    const elapsed = (performance.now() - this.started) / 1000;
    return size >= slowFrom && this.slowSeconds > SLOW_SHARE * elapsed;
  }
}
