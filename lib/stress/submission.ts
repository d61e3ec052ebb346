import type { Test } from "../judge/test.ts";
import { judge, type Judgement, type Jury, type TestResult } from "../judge/verdict.ts";
import { datasetRange, takeDatasets, writeInput } from "../machine/input_builder.ts";
import { having, type Inputs, type Problem } from "../machine/problem.ts";
import { using } from "../machine/shrink_pass.ts";
import { parseCrashReport } from "../programs/crash_report.ts";
import type { Program } from "../programs/program.ts";
import type { Range } from "../text/terms.ts";

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<Inputs, "write" | "shapes" | "shrinkPasses" | "weight">>;

export function searchable(problem: Problem): Searchable {
  const { simpler } = problem;
  if (simpler)
    problem.shrinkPasses ??= [
      {
        name: "simplify",
        steps: (dataset) =>
          problem.resumesSimpler
            ? [simpler(dataset)]
            : using(simpler(dataset), (candidate) => [candidate]),
      },
    ];
  return having(problem, "write", "shapes", "shrinkPasses", "weight");
}

/** A test that is in memory, in the strict layout. Its name says where it is from. */
export interface StressTest extends Test {
  input: Buffer;
  datasets: readonly unknown[];
}

export function testOf(problem: Problem, datasets: readonly unknown[], name = ""): StressTest {
  return { name, file: name, datasets, input: Buffer.from(writeInput(problem, datasets)) };
}

export interface StressResult extends TestResult {
  test: StressTest;
}

export function failsAlike(a: Judgement, b: Judgement): boolean {
  // A checker may word its reason anew for each input.
  return a.verdict === b.verdict && (a.verdict === "WA" || a.cause === b.cause);
}

/** A batch of datasets is kept this small, so that a slow but right program gets through it in time. */
const BATCH = { bytes: 1 << 16, datasets: 300 };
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
  readonly batchSize: Range;
  readonly failures: StressResult[] = [];
  readonly passes: StressResult[] = [];
  /** The first right output that a sanitizer had something to say of. */
  sanitizerPass: StressResult | undefined;
  caseDiffered = false;
  private readonly program: Program;

  constructor(problem: Searchable, program: Program, jury: Jury) {
    this.problem = problem;
    this.program = program;
    this.jury = jury;
    const { min, max } = datasetRange(problem.framing);
    this.batchSize = { min, max: Math.max(min, Math.min(max, BATCH.datasets)) };
  }

  /** A run that does not count until it is noted, since it may have been started too early. */
  async judge(test: StressTest, seconds?: number, cancel?: AbortSignal): Promise<StressResult> {
    const result = await judge(this.program, test, this.jury, { seconds, cancel, keep: Infinity });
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

  async run(test: StressTest, seconds?: number): Promise<StressResult> {
    return this.note(await this.judge(test, seconds));
  }

  runOn(datasets: readonly unknown[], seconds?: number): Promise<StressResult> {
    return this.run(testOf(this.problem, datasets), seconds);
  }

  /** A limit for a run that is expected to hang. Waiting out the full one each time would be slow. */
  shortLimit(usual = Number.isFinite(this.quickest) ? this.quickest : 0): number {
    return Math.min(this.jury.seconds, 0.25 + 4 * usual);
  }

  /** Starting a program costs far more than one dataset does, so an input takes many of them. */
  takeBatch(datasets: Iterator<unknown>, most = Infinity): unknown[] {
    return takeDatasets(this.problem, datasets, {
      most: Math.min(most, this.batchSize.max),
      bytes: BATCH.bytes,
    });
  }
}
