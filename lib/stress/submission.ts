import type { Jury } from "../judge/jury.ts";
import { type Reference, ReferenceFault } from "../judge/reference.ts";
import { judge, type TestResult } from "../judge/verdict.ts";
import type { WaitOptions } from "../machine/problem.ts";
import type { Program } from "../programs/program.ts";
import type { Range } from "../text/bound.ts";
import { batchSizeOf } from "./batch.ts";
import { type Searchable, searchable } from "./searchable.ts";
import { SlowReference } from "./slow_reference.ts";
import type { StressTest } from "./test.ts";

export interface StressResult extends TestResult {
  test: StressTest;
}

/** `seconds` is the submission's time limit for this run alone. */
type RunOptions = Pick<WaitOptions, "seconds" | "cancel" | "mayUseWorker">;

/** How many results of each kind, passed and failed, are kept as evidence, and how large they may be. */
const EVIDENCE = { results: 60, bytes: 1 << 18 };

/** The program under test, and what has been seen of it. */
export class Submission {
  readonly problem: Searchable | undefined;
  readonly jury: Jury;
  readonly reference: SlowReference;
  runs = 0;
  /** The seconds of the quickest run that ended by itself, which is about its start-up time. */
  quickest = Infinity;
  /** The fewest and the most datasets that a batch holds. */
  batchSize: Range;
  failures: StressResult[] = [];
  readonly passes: StressResult[] = [];
  /**
   * The first run that was accepted although a sanitizer, from the user's own flags, found
   * something.
   */
  sanitizerPass: StressResult | undefined;
  private readonly program: Program;
  private worker: Program | undefined;

  /** `worker` runs the same program without starting it each time. */
  constructor(jury: Jury, program: Program, worker?: Program, reference = new SlowReference(jury)) {
    this.problem = jury.problem && searchable(jury.problem);
    this.jury = jury;
    this.reference = reference;
    this.program = program;
    this.worker = worker;
    this.batchSize = jury.problem ? batchSizeOf(jury.problem) : { min: 1, max: 1 };
  }

  /**
   * Another build of the same program. It continues the count of runs, but not the lists of passes
   * and failures, since it may fail where this build passed.
   */
  builtAs(program: Program): Submission {
    const other = new Submission(this.jury, program, undefined, this.reference);
    other.runs = this.runs;
    return other;
  }

  limitBatches(most: number): void {
    const { min, max } = this.batchSize;
    this.batchSize = { min, max: Math.max(min, Math.min(max, most)) };
  }

  /** Forgets the failures so far, once they turn out to be caused by how the program was run. */
  forgetFailures(): void {
    this.failures = [];
  }

  /** Stops using the worker, once it has failed where an ordinary run does not. */
  dropWorker(): void {
    this.worker = undefined;
    this.forgetFailures();
  }

  /**
   * Runs a test without recording the result. The search runs ahead of the results that it has
   * taken, and calls `note` only for those that it uses.
   */
  async judge(
    test: StressTest,
    reference: Reference | undefined,
    { mayUseWorker, ...options }: RunOptions = {},
  ): Promise<StressResult> {
    const program = (mayUseWorker ? this.worker : undefined) ?? this.program;
    const jury = { ...this.jury, reference };
    return { ...(await judge(program, test, jury, { ...options, keep: Infinity })), test };
  }

  note(result: StressResult): StressResult {
    const { test, execution, verdict } = result;
    this.runs++;
    if (execution.stopped) return result;
    this.quickest = Math.min(this.quickest, execution.seconds);
    if (verdict === "AC" && execution.crashReport?.isSanitizer) this.sanitizerPass ??= result;
    const evidence = verdict === "AC" || verdict === "PE" ? this.passes : this.failures;
    const hasRoom = evidence.length < EVIDENCE.results && test.input.length < EVIDENCE.bytes;
    if (hasRoom && !evidence.some((seen) => seen.test.input.equals(test.input)))
      evidence.push(result);
    return result;
  }

  /**
   * Runs a test again with no worker, and with its answer from the same place. Once the reference has
   * given that answer in an ordinary run, `isAnswerConfirmed` lets its worker give it again.
   */
  async rerun(
    { test, answeredBy }: StressResult,
    isAnswerConfirmed = false,
  ): Promise<StressResult> {
    const reference = answeredBy === "reference" ? this.jury.reference : undefined;
    const ask: Reference | undefined =
      reference && ((_, wait) => reference(test, { ...wait, mayUseWorker: isAnswerConfirmed }));
    return this.note(await this.judge(test, ask));
  }

  /** Runs a test only to see how the program ends. */
  async runUnanswered(test: StressTest, options?: RunOptions): Promise<StressResult> {
    return this.note(await this.judge(test, undefined, options));
  }

  /**
   * Runs a test for shrinking or diagnosis. Gives nothing if the reference cannot answer it
   * quickly.
   */
  async runAnswered(test: StressTest, options: RunOptions = {}): Promise<StressResult | undefined> {
    const { reference } = this.jury;
    if (!reference) return undefined;
    const own = { seconds: this.reference.patience, mayUseWorker: options.mayUseWorker };
    try {
      const ask: Reference = (_, wait) => reference(test, { ...wait, ...own });
      return this.note(await this.judge(test, ask, options));
    } catch (error) {
      if (error instanceof ReferenceFault) return undefined;
      throw error;
    }
  }

  /**
   * Runs a test to see if it fails as `failure` did. If that crashed with no known answer, none is
   * asked for.
   */
  runLike(
    failure: StressResult,
    test: StressTest,
    options?: RunOptions,
  ): Promise<StressResult | undefined> {
    const needsAnswer =
      failure.answeredBy === "reference" || failure.verdict === "WA" || failure.verdict === "PE";
    return needsAnswer ? this.runAnswered(test, options) : this.runUnanswered(test, options);
  }

  /** A limit for a run that is expected to hang. Waiting out the full one each time would be slow. */
  shortLimit(usual = Number.isFinite(this.quickest) ? this.quickest : 0): number {
    return Math.min(this.jury.seconds, 0.25 + 4 * usual);
  }
}
