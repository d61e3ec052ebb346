import { performance } from "node:perf_hooks";
import { ReferenceFault } from "../judge/reference.ts";
import { sizeOf, type Test } from "../judge/test.ts";
import type { Jury } from "../judge/jury.ts";
import type { Spool } from "../system/spool.ts";
import type { StressTest } from "./test.ts";

/** An answer is slow if it takes this much longer than the quickest, and more for each megabyte. */
const SLOW_SECONDS = 0.25;
/** Slow answers get this share of the search's time. */
const SHARE = 0.3;
/** Once the reference has run out of time, it is a brute force, and is given only this long. */
const BRUTE_SECONDS = 0.5;
/** A brute force runs out of stack or memory as it runs out of time. */
const OUT_OF_ROOM =
  /RecursionError|MemoryError|bad_alloc|StackOverflowError|Maximum call stack|Invalid \w* ?array length|allocation failed/i;

/** A reference that solves the problem is done within its time limit. */
export function referenceSeconds({ seconds }: Pick<Jury, "seconds">): number {
  return Math.max(2, seconds);
}

/** Asks a reference for as many answers as it keeps up with, so that the search need not wait for it. */
export class SlowReference {
  /** True once it has run out of stack or memory. */
  hasNoRoom = false;

  private readonly jury: Pick<Jury, "problem" | "reference" | "seconds">;
  private readonly started = performance.now();
  /** By a test's origin, the size from which its answer is likely to be slow. */
  private readonly slowFrom = new Map<string | undefined, number>();
  private slowSeconds = 0;
  private quickest = Infinity;
  private largestAnswered = 0;
  private hasRunOut = false;
  /** The smallest of the tiny tests that it did not get through. */
  private unanswered: Test | undefined;

  constructor(jury: SlowReference["jury"]) {
    this.jury = jury;
  }

  async answer(
    test: Test & Pick<StressTest, "origin" | "isTiny">,
    cancel?: AbortSignal,
  ): Promise<Spool | undefined> {
    const { reference } = this.jury;
    const size = sizeOf(test);
    // With no format a few bytes may ask for much, so a tiny test may be too hard, but is worth a try.
    const mustAnswer = test.isTiny && !this.jury.problem?.hasNoFormat;
    if (!reference || (!test.isTiny && this.isBetterSkipped(test.origin, size))) return undefined;
    const seconds = this.hasRunOut ? BRUTE_SECONDS : referenceSeconds(this.jury);

    // Rules answer before the call returns. A program's time shows as the time that we are idle.
    const started = performance.now();
    const asked = reference(test, { seconds: mustAnswer ? undefined : seconds, cancel });
    const busy = performance.now() - started;
    const before = performance.eventLoopUtilization();
    let answer;
    try {
      answer = await asked;
      this.largestAnswered = Math.max(this.largestAnswered, size);
    } catch (error) {
      if (mustAnswer || !(error instanceof ReferenceFault)) throw error;
      const hadRoomBefore = test.isTiny && size <= this.largestAnswered;
      if (error.reason !== "time" && (hadRoomBefore === true || !OUT_OF_ROOM.test(error.message)))
        throw error;
      this.hasRunOut = true;
      this.hasNoRoom ||= error.reason !== "time";
      if (test.isTiny && (!this.unanswered || size < sizeOf(this.unanswered)))
        this.unanswered = test;
    }
    const took = (busy + performance.eventLoopUtilization(before).idle) / 1000;
    this.quickest = Math.min(this.quickest, took);
    if (!answer || took > this.quickest + SLOW_SECONDS * (1 + size / 1e6)) {
      this.slowSeconds += took;
      this.slowFrom.set(
        test.origin,
        Math.min(this.slowFrom.get(test.origin) ?? Infinity, size / 2),
      );
    }
    return answer;
  }

  /** One that has answered nothing may be stuck. Throws if it is, given its full time for a tiny test. */
  async checkNotStuck(): Promise<void> {
    if (this.largestAnswered === 0 && this.unanswered)
      (await this.jury.reference?.(this.unanswered))?.close();
  }

  private isBetterSkipped(origin: string | undefined, size: number): boolean {
    const slowFrom =
      this.slowFrom.get(origin) ?? (this.hasRunOut ? 2 * this.largestAnswered : Infinity);
    return (
      size >= slowFrom && this.slowSeconds > (SHARE * (performance.now() - this.started)) / 1000
    );
  }
}
