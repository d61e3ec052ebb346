import { performance } from "node:perf_hooks";
import type { Jury } from "../judge/jury.ts";
import { ReferenceFault } from "../judge/reference.ts";
import { sizeOf, type Test } from "../judge/test.ts";
import type { WaitOptions } from "../machine/problem.ts";
import type { Spool } from "../system/spool.ts";
import type { StressTest } from "./test.ts";

/** How long the first answer is waited for, when nothing is known of the reference's speed. */
export const FIRST_ANSWER_SECONDS = 5;
/** A reference that has run out of time is a brute force, and is then given only this long. */
const BRUTE_SECONDS = 0.5;
/** An answer is slow if it takes this much longer than the quickest, and more for each megabyte. */
const SLOW_SECONDS = 0.25;
/** The share of the search's time that a brute force's slow answers get. */
const SLOW_SHARE = 0.3;
/** Up to this many bytes, an input's length says little about how hard it is. */
const SHORT_BYTES = 1000;

type AnyTest = Test & Pick<StressTest, "origin" | "isTiny" | "isBeyondReference">;

/**
 * Asks a reference for every answer, until it runs out of time, stack or memory. From then on it is
 * asked only as often as it keeps up, so that the search need not wait for it.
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

  /** How long an answer is worth waiting for. A reference that solves the problem needs no more. */
  get patience(): number {
    return this.atLeast(Math.max(2, this.jury.seconds));
  }

  /** Gives nothing for a test that is beyond the reference. With `wait.seconds`, it is always asked. */
  async answer(test: AnyTest, wait: WaitOptions = {}): Promise<Spool | undefined> {
    const { reference } = this.jury;
    const size = sizeOf(test);
    const isWanted = test.isTiny === true || wait.seconds !== undefined;
    if (!reference || test.isBeyondReference || (!isWanted && this.isBetterSkipped(test, size)))
      return undefined;
    const patience = this.hasRunOut ? this.atLeast(BRUTE_SECONDS) : this.patience;
    const seconds = wait.seconds ?? (test.isTiny ? undefined : patience);

    // Rules answer before the call returns. A program's time is the time for which we are idle.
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

  /** Some brute forces take seconds on any input, as when they fill a table first. */
  private atLeast(seconds: number): number {
    if (this.quickest < Infinity) return Math.max(seconds, Math.ceil(30 * this.quickest) / 10);
    return this.hasRunOut ? seconds : Math.max(seconds, FIRST_ANSWER_SECONDS);
  }

  private isLikeAnswered(size: number): boolean {
    return size <= Math.min(SHORT_BYTES, this.largestAnswered);
  }

  /** A brute force may run out of stack or memory, but on a short input that is endless recursion. */
  private isExcused(error: unknown, test: AnyTest, size: number): error is ReferenceFault {
    if (test.isTiny || !(error instanceof ReferenceFault)) return false;
    return error.reason === "time" || (error.reason === "room" && !this.isLikeAnswered(size));
  }

  private isBetterSkipped({ origin }: AnyTest, size: number): boolean {
    if (!this.hasRunOut || this.isLikeAnswered(size)) return false;
    const slowFrom = this.slowFrom.get(origin) ?? 2 * this.largestAnswered;
    const elapsed = (performance.now() - this.started) / 1000;
    return size >= slowFrom && this.slowSeconds > SLOW_SHARE * elapsed;
  }
}
