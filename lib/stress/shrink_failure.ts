import { failsAlike } from "../judge/verdict.ts";
import { OutOfTime } from "../machine/errors.ts";
import { digestOf } from "../system/digest.ts";
import { Interrupted } from "../system/interrupt.ts";
import type { Goal, InputSource, Shrinking } from "./input_source.ts";
import type { StressResult, Submission } from "./submission.ts";
import type { StressTest } from "./test.ts";

/**
 * A timeout is shrunk only to inputs that take this many times the limit, so that a faster machine
 * times out on them too.
 */
const WELL_PAST = 2;
/** Each step of shrinking a timeout waits out a time limit, so all of it gets only this long. */
const TIMEOUT_SECONDS = 8;
const LARGE_BYTES = 1 << 17;
/** A failure in a worker is confirmed this often, so that Ctrl-C has a small one to report. */
const CONFIRM_MS = 1000;

export interface Shrunk {
  failure: StressResult;
  /**
   * Besides the source's own endings: "slow" if a smaller input might pass on a faster machine, "no
   * answer" if there is no reference to judge smaller inputs by, and "interrupted" for Ctrl-C.
   */
  ending: Shrinking | "slow" | "no answer" | "interrupted";
  runs: number;
}

/**
 * Shrinks one failure. Whenever it is stopped, `best` is an input that has failed in an ordinary
 * run.
 */
export class FailureShrinker {
  private best: StressResult;
  /** The smallest failure so far, which may have been seen only in a worker. */
  private latest: StressResult;
  private confirmedAt = performance.now();
  /** True if an ordinary run has not repeated a worker's failure, so that shrinking has to restart. */
  private hasWorkerDisagreed = false;
  private readonly submission: Submission;
  private readonly source: InputSource;
  private readonly deadline: number;
  private readonly onSmaller: (smallest: StressResult) => void;
  private readonly passed: Set<string>;
  /**
   * The candidates that exceeded a short time limit and have not had the full one. The smallest is
   * last.
   */
  private readonly presumedTimeouts: StressTest[] = [];
  /** True once a program that timed out has proved to be slow, and not stuck. */
  private isSlow = false;
  /** True if some candidate could not be judged, as the reference did not answer it. */
  private lacksAnswers = false;

  constructor(
    submission: Submission,
    source: InputSource,
    failure: StressResult,
    seconds: number,
    onSmaller: (smallest: StressResult) => void,
  ) {
    this.submission = submission;
    this.source = source;
    this.best = failure;
    this.latest = failure;
    this.deadline =
      performance.now() + (failure.verdict === "TLE" ? TIMEOUT_SECONDS : seconds) * 1000;
    this.onSmaller = onSmaller;
    const passes = submission.passes.filter(({ verdict }) => verdict === "AC");
    this.passed = new Set(passes.map(({ test }) => digestOf(test.input)));
  }

  /** Goes on until no shrink pass keeps the failure, or says why it stopped before. */
  async run(): Promise<Shrunk> {
    const { runs } = this.submission;
    const ending = await this.shrinkToEnd().catch((error: unknown) => {
      if (error instanceof Interrupted) return "interrupted" as const;
      if (error instanceof OutOfTime) return "stopped" as const;
      throw error;
    });
    return { failure: this.best, ending, runs: this.submission.runs - runs };
  }

  private async shrinkToEnd(): Promise<Shrunk["ending"]> {
    const { verdict, test } = this.best;
    const needsAnswers = verdict === "WA" || verdict === "PE";
    if (needsAnswers && !this.submission.jury.reference) return "no answer";
    const ending = await this.source.shrink(test, this.goal());
    await this.confirmLatest();
    if (this.hasWorkerDisagreed) {
      this.hasWorkerDisagreed = false;
      return this.shrinkToEnd();
    }
    if (!(await this.confirmTimeouts()) || this.isSlow) return "slow";
    return ending === "minimal" && this.lacksAnswers ? "large" : ending;
  }

  private goal(): Goal {
    const { submission } = this;
    const size = submission.batchSize;
    const wrongDataset = (): number | undefined => this.latest.difference?.dataset;
    const wrongDatasetIn = async (batch: StressTest): Promise<number | undefined> => {
      const result = await submission.runAnswered(batch, { mayUseWorker: true });
      return result && failsAlike(result, this.latest) ? result.difference?.dataset : undefined;
    };
    const canBatch = wrongDataset() !== undefined && size.min === 1 && size.max >= 5;
    return {
      stillFails: (candidate, isKept = true) => this.stillFails(candidate, isKept),
      isOver: () => this.isSlow || this.hasWorkerDisagreed || performance.now() > this.deadline,
      deadline: this.deadline,
      wrongDataset,
      batches: canBatch ? { size, wrongDatasetIn } : undefined,
    };
  }

  private async stillFails(candidate: StressTest, isKept: boolean): Promise<boolean> {
    const { submission, latest } = this;
    if (this.passed.has(digestOf(candidate.input))) return false;
    const isTimeout = latest.verdict === "TLE";
    // Waiting out the full limit at every step would use up the time, so a hang is cut short.
    const seconds = submission.shortLimit(isTimeout ? undefined : this.best.execution.seconds);
    const mayUseWorker = !isTimeout;
    const result = await submission.runLike(latest, candidate, { seconds, mayUseWorker });
    this.lacksAnswers ||= !result;
    if (!result) return false;
    if (isTimeout) {
      // A candidate that only just finishes shows that the program is slow, not stuck. Shrinking
      // then stops, or it would end on an input at the very edge of the limit.
      this.isSlow ||= result.verdict !== "TLE" && result.execution.seconds > seconds / 3;
      if (result.verdict === "TLE" && isKept) this.presumedTimeouts.push(candidate);
      return result.verdict === "TLE";
    }
    // OLE on a large input may be just a long wrong answer, which on a small input is WA.
    const isLongAnswer =
      latest.verdict === "OLE" && result.verdict === "WA" && latest.test.input.length > LARGE_BYTES;
    if (!failsAlike(result, latest) && !isLongAnswer) return false;
    if (!isKept) return true;
    this.latest = result;
    this.onSmaller(result);
    if (!result.execution.isFromWorker) this.best = result;
    else if (performance.now() - this.confirmedAt > CONFIRM_MS) await this.confirmLatest();
    return true;
  }

  private async confirmLatest(): Promise<void> {
    const { submission, latest } = this;
    if (latest === this.best) return;
    const again = await submission.runLike(latest, latest.test);
    if (again && failsAlike(again, latest)) this.best = again;
    else {
      this.hasWorkerDisagreed = true;
      submission.dropWorker();
    }
    this.latest = this.best;
    this.confirmedAt = performance.now();
  }

  /**
   * Looks for a presumed timeout that is well past the limit, and makes it the best. It tries the
   * smallest, then the one half way back to the first, and so on. True if the smallest is one.
   */
  private async confirmTimeouts(): Promise<boolean> {
    const { submission, presumedTimeouts: presumed } = this;
    const seconds = WELL_PAST * submission.jury.seconds;
    for (let count = presumed.length; count > 0; count >>= 1) {
      const result = await submission.runUnanswered(presumed[count - 1], { seconds });
      if (result.verdict !== "TLE") continue;
      this.best = result;
      return count === presumed.length;
    }
    return presumed.length === 0;
  }
}
