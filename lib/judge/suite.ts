// One program on every test of a suite.
import { readFileSync } from "node:fs";
import { pMapIterable } from "p-map";
import { CASE_LIMIT_MB } from "../cases/case.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput } from "../machine/read_input.ts";
import { compareWeights } from "../machine/shrink_pass.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import type { Program } from "../programs/program.ts";
import { InputError } from "../text/input_error.ts";
import type { Reference } from "./reference.ts";
import { datasetsOf, extremeIn, inputOf, sizeOf, type Test } from "./test.ts";
import type { Jury } from "./jury.ts";
import {
  isRejection,
  judge,
  type Judgement,
  stderrWorthShowing,
  type TestResult,
  type Verdict,
} from "./verdict.ts";
import { checkReferenceRepeats } from "./check_reference.ts";

/** One test's result, as `judge --json` prints it. */
export interface TestRow extends Judgement {
  name: string;
  seconds: number;
  peakMegabytes?: number;
  /** The text of the dataset that differs. */
  input?: string;
  stderr?: string;
  extreme?: string;
  notStrict?: string;
}

/** The results of a suite, in memory that does not grow with its tests' sizes. */
export interface SuiteResult {
  /** The first verdict that is not AC. DATA counts only if there is no other. */
  verdict: Verdict;
  rows: TestRow[];
  /** The result to show in full: the most serious verdict, and of those the smallest input. */
  worst?: { result: TestResult; row: TestRow };
  /** Some results whose outputs were not cut. stress/clues.ts compares the worst one with them. */
  small: TestResult[];
}

export interface SuiteOptions {
  /** How many tests to run at once. */
  jobs?: number;
  /**
   * Whether to fill in `extreme` and `notStrict` for passed tests too, which means reading them
   * again.
   */
  describesAll?: boolean;
  onRow?: (row: TestRow) => void;
  /** Where to get the answers, if not from the jury's reference each time. */
  answers?: Reference;
  /** Once this returns true, the remaining tests are skipped. */
  isSettled?: (rows: readonly TestRow[]) => boolean;
}

const KEEP = 1 << 16;
const MOST_EVIDENCE = 30;

function strictRefusal(problem: Problem, test: Test): string | undefined {
  try {
    checkInput(problem, inputOf(test)(), { file: test.file, rigour: "strict" });
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function rowOf(result: TestResult, { problem }: Jury, describesAll: boolean): TestRow {
  const { verdict, cause, difference, caseDiffers, test, wrongDataset, execution } = result;
  const row: TestRow = {
    name: test.name,
    verdict,
    cause,
    difference,
    caseDiffers,
    seconds: Number(execution.seconds.toFixed(3)),
    peakMegabytes: execution.megabytes && Math.ceil(execution.megabytes),
    stderr: stderrWorthShowing(result),
    input: wrongDataset === undefined ? undefined : problem?.write?.(wrongDataset),
  };
  if (problem && verdict !== "DATA" && (describesAll || verdict !== "AC")) {
    row.extreme = extremeIn(problem, datasetsOf(problem, test, true));
    if ("path" in test.input) row.notStrict = strictRefusal(problem, test);
  }
  return row;
}

/** True if neither the expected nor the actual output was cut. */
export function isWhole({ expected, actual }: TestResult): boolean {
  return expected.length + actual.length < KEEP;
}

function rankToShow({ verdict, test }: TestResult): number[] {
  return [["PE", "DATA", "AC"].indexOf(verdict), sizeOf(test)];
}

export async function judgeSuite(
  program: Program,
  tests: Iterable<Test>,
  jury: Jury,
  { jobs = 1, describesAll = false, onRow, answers = jury.reference, isSettled }: SuiteOptions,
): Promise<SuiteResult> {
  const suite: SuiteResult = { verdict: "AC", rows: [], small: [] };
  const controller = new AbortController();
  const run = (test: Test): Promise<TestResult> =>
    judge(
      program,
      test,
      { ...jury, reference: answers },
      { keep: KEEP, cancel: controller.signal },
    );
  for await (const result of pMapIterable(tests, run, {
    concurrency: jobs,
    backpressure: 4 * jobs,
  })) {
    const row = rowOf(result, jury, describesAll);
    if (row.verdict === "WA" && !suite.rows.some(({ verdict }) => verdict === "WA"))
      await checkReferenceRepeats(jury, result, isWhole(result));
    suite.rows.push(row);
    onRow?.(row);
    if (row.verdict !== "AC" && ["AC", "DATA"].includes(suite.verdict)) suite.verdict = row.verdict;
    if (isWhole(result) && suite.small.length < MOST_EVIDENCE) suite.small.push(result);
    const isWorse =
      !suite.worst || compareWeights(rankToShow(result), rankToShow(suite.worst.result)) < 0;
    if (isWorse && (row.verdict !== "AC" || row.stderr !== undefined))
      suite.worst = { result, row };
    if (isSettled?.(suite.rows)) break;
  }
  controller.abort();
  return suite;
}

/** Rewrites an input in the strict layout. With no problem, that only turns CRLF into LF. */
function inStrictLayout(bytes: Buffer, file: string, problem?: Problem): Buffer {
  if (!problem) return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  const strict = toStrictInput(problem, bytes, file);
  return strict instanceof InputError ? bytes : Buffer.from(strict.text);
}

/** True if a program that failed on a file passes once that is in the strict layout. */
export async function passesInStrictLayout(
  program: Program,
  { test, verdict }: TestResult,
  jury: Jury,
): Promise<boolean> {
  if (!isRejection({ verdict })) return false;
  if (!("path" in test.input) || sizeOf(test) > CASE_LIMIT_MB * 1e6) return false;
  const bytes = readFileSync(test.input.path);
  const input = inStrictLayout(bytes, test.file, jury.problem);
  if (input.equals(bytes)) return false;
  return (await judge(program, { ...test, input }, jury, { keep: 0 })).verdict === "AC";
}
