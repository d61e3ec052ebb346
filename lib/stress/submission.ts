import { type Reference, ReferenceFault } from "../judge/reference.ts";
import type { Jury } from "../judge/jury.ts";
import { judge, type JudgeOptions, type TestResult } from "../judge/verdict.ts";
import { parseCrashReport } from "../programs/crash_report.ts";
import type { Program } from "../programs/program.ts";
import type { Range } from "../text/bound.ts";
import { batchSizeOf } from "./batch.ts";
import type { Searchable } from "./searchable.ts";
import { referenceSeconds } from "./slow_reference.ts";
import type { StressTest } from "./test.ts";

export interface StressResult extends TestResult {
  test: StressTest;
}

/** How many results of each kind, passed and failed, are kept as evidence, and how large they may be. */
const EVIDENCE = { results: 60, bytes: 1 << 18 };

/** The program under test, and what has been seen of it. */
export class Submission {
  readonly problem: Searchable;
  readonly jury: Jury;
  runs = 0;
  datasetsTried = 0;
  /** The seconds of the quickest run that ended by itself: about the program's start-up time. */
  quickest = Infinity;
  /** The fewest and the most datasets that a batch holds. */
  batchSize: Range;
  failures: StressResult[] = [];
  readonly passes: StressResult[] = [];
  /** The first right output that a sanitizer had something to say of. */
  sanitizerPass: StressResult | undefined;
  caseDiffered = false;
  private readonly program: Program;

  constructor(problem: Searchable, program: Program, jury: Jury) {
    this.problem = problem;
    this.program = program;
    this.jury = jury;
    this.batchSize = batchSizeOf(problem);
  }

  /** Another build of it. Its runs count on from these, but what this one passed, it may not. */
  builtAs(program: Program): Submission {
    const { runs, datasetsTried } = this;
    return Object.assign(new Submission(this.problem, program, this.jury), { runs, datasetsTried });
  }

  limitBatches(most: number): void {
    this.batchSize = { min: this.batchSize.min, max: Math.max(this.batchSize.min, most) };
  }

  /** For failures that were not its own. */
  forgetFailures(): void {
    this.failures = [];
  }

  /** A run that does not count until it is noted, since it may have been started too early. */
  async judge(
    test: StressTest,
    reference: Reference | undefined,
    options: Omit<JudgeOptions, "keep"> = {},
  ): Promise<StressResult> {
    const result = await judge(
      this.program,
      test,
      { ...this.jury, reference },
      { ...options, keep: Infinity },
    );
    return { ...result, test };
  }

  note(result: StressResult): StressResult {
    const { test, execution, verdict } = result;
    this.runs++;
    this.datasetsTried += test.datasets.length;
    this.caseDiffered ||= result.caseDiffers ?? false;
    if (execution.stopped) return result;
    this.quickest = Math.min(this.quickest, execution.seconds);
    if (verdict === "AC" && parseCrashReport(execution.stderr)?.isSanitizer)
      this.sanitizerPass ??= result;
    const evidence = verdict === "AC" || verdict === "PE" ? this.passes : this.failures;
    const hasRoom = evidence.length < EVIDENCE.results && test.input.length < EVIDENCE.bytes;
    if (hasRoom && !evidence.some((seen) => seen.test.input.equals(test.input)))
      evidence.push(result);
    return result;
  }

  /** Runs a test again, with its answer from the same place. */
  async rerun({ test, answeredBy }: StressResult): Promise<StressResult> {
    return this.note(
      await this.judge(test, answeredBy === "reference" ? this.jury.reference : undefined),
    );
  }

  /** Runs a test for nothing but how the program ends. */
  async runUnanswered(test: StressTest, seconds?: number): Promise<StressResult> {
    return this.note(await this.judge(test, undefined, { seconds }));
  }

  /** Runs a test that is made after a failure. Gives nothing if the reference cannot answer it soon. */
  async runAnswered(test: StressTest, seconds?: number): Promise<StressResult | undefined> {
    const { reference } = this.jury;
    if (!reference) return undefined;
    try {
      const wait = { seconds: referenceSeconds(this.jury) };
      return this.note(await this.judge(test, () => reference(test, wait), { seconds }));
    } catch (error) {
      if (error instanceof ReferenceFault) return undefined;
      throw error;
    }
  }

  /** Runs a test to see if it fails as another did. A crash that had no answer needs none. */
  runLike(
    failure: StressResult,
    test: StressTest,
    seconds?: number,
  ): Promise<StressResult | undefined> {
    const needsAnswer =
      failure.answeredBy === "reference" || failure.verdict === "WA" || failure.verdict === "PE";
    return needsAnswer ? this.runAnswered(test, seconds) : this.runUnanswered(test, seconds);
  }

  /** A limit for a run that is expected to hang. Waiting out the full one each time would be slow. */
  shortLimit(usual = Number.isFinite(this.quickest) ? this.quickest : 0): number {
    return Math.min(this.jury.seconds, 0.25 + 4 * usual);
  }
}
