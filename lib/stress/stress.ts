// Finds a failure, shrinks it, and looks for its cause.
import { ReferenceFault } from "../judge/reference.ts";
import {
  type CrashExplanation,
  explainCrash,
  NO_SANITIZERS,
  withSanitizers,
} from "../judge/sanitize.ts";
import type { Jury } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { type Program, programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";
import { textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { inputClues, outputClues, tryUnlikeInputs } from "./clues.ts";
import { confirm, wavers } from "./confirm.ts";
import type { Coverage } from "./coverage.ts";
import { diagnose, type Diagnosis } from "./diagnose.ts";
import { findWithSanitizers } from "./sanitizers.ts";
import { type Plan, Search } from "./search.ts";
import { NO_FORMAT, type Searchable } from "./searchable.ts";
import { FailureShrinker, type Shrunk } from "./shrink_failure.ts";
import { keepFailure, type StoredTest } from "./stored_tests.ts";
import { type StressResult, Submission } from "./submission.ts";
import type { StressTest } from "./test.ts";

/** What `stress` found. With no failure, the program passed all that was tried. */
export interface Findings extends Shrunk {
  failure?: StressResult;
  /** The input that it was found in, before shrinking, and that as a stored test if it is one. */
  foundIn?: StressTest;
  source?: StoredTest;
  /** Two runs on one input with different results. */
  unstable?: [StressResult, StressResult];
  /** True if the program failed on no other run than the first of those. */
  failedOnce?: boolean;
  /** A whitespace fault that the program has besides. */
  alsoPresentation?: string;
  diagnosis?: Diagnosis;
  /** What else the evidence says of the cause. */
  clues: string[];
  shrinkingRuns: number;
  coverage: Coverage;
  /** The file that holds the failing input, or the one that a sanitizer complained of. */
  file?: string;
  crash: CrashExplanation;
}

/** Shrinking gets twice as long as the search, but no less than this. */
const LEAST_SHRINK_SECONDS = 20;
/** Where nothing can be shrunk, so many more inputs are generated in search of a smaller failure. */
const MORE_INPUTS = 100;
/** How often the smallest failure is run again, to see if the program wavers. */
const REPEATS = 3;

async function shrinkFailure(
  submission: Submission,
  plan: Plan,
  findings: Findings,
  failure: StressResult,
): Promise<void> {
  const seconds = Math.max(LEAST_SHRINK_SECONDS, 2 * plan.seconds);
  const before = submission.runs;
  const shrinker = new FailureShrinker(submission, failure, seconds, ({ test }) =>
    plan.onProgress(
      `shrinking: ${grouped(test.input.length)} bytes after ${submission.runs} runs (Ctrl-C stops here)`,
    ),
  );
  try {
    Object.assign(findings, await shrinker.run());
  } finally {
    findings.failure = shrinker.best;
    findings.shrinkingRuns = submission.runs - before;
  }
}

/** Looks until something worse than whitespace fails, or the time is up. */
async function findAndShrink(
  submission: Submission,
  search: Search,
  plan: Plan,
  findings: Findings,
): Promise<void> {
  const isWorse = ({ verdict }: StressResult): boolean =>
    verdict !== "AC" && !(verdict === "PE" && findings.failure);
  for (let attempt; (attempt = await search.find(isWorse));) {
    const { verdict, cause = "", test } = attempt.result;
    if (verdict === "DATA") {
      const where = attempt.stored?.kind === "case" ? `${escaped(test.name)}/` : "";
      throw new ProblemError(`${where}${cause}, so one of the two is wrong`);
    }
    const confirmed = await confirm(submission, search, attempt);
    if (!confirmed) continue;
    const { failure, differently } = confirmed;
    if (findings.failure?.verdict === "PE") findings.alsoPresentation = findings.failure.cause;
    findings.failure = failure;
    findings.foundIn = test;
    findings.source = attempt.stored;
    findings.unstable = differently && [failure, differently];
    if (submission.problem === NO_FORMAT) {
      findings.cutShort = "no format";
      if (verdict !== "PE") search.lookForSmaller(failure.test, MORE_INPUTS);
      continue;
    }
    // A whitespace fault too is shrunk at once, so that Ctrl-C has something small to report.
    await shrinkFailure(submission, plan, findings, failure);
    if (failure.verdict !== "PE") return;
  }
}

async function trySanitizers(
  submission: Submission,
  plan: Plan,
  findings: Findings,
  build: () => Program | undefined,
): Promise<void> {
  let sanitized;
  try {
    plan.onProgress("running the largest inputs under the sanitizers");
    sanitized = build();
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    findings.crash.note = NO_SANITIZERS;
  }
  const failure = sanitized && (await findWithSanitizers(submission, sanitized, findings.coverage));
  if (!failure) return;
  findings.failure = failure;
  findings.foundIn = failure.test;
  if (submission.problem === NO_FORMAT) findings.cutShort = "no format";
  else await shrinkFailure(submission, plan, findings, failure);
}

/** A crash or a timeout is found with no answer. The report shows one if it can be had at once. */
async function withAnswer({ jury }: Submission, failure: StressResult): Promise<StressResult> {
  if (failure.answeredBy) return failure;
  const answer = await jury.reference?.(failure.test, { seconds: 0.5 }).catch((error: unknown) => {
    if (!(error instanceof ReferenceFault)) throw error;
  });
  if (!answer) return failure;
  const expected = textIn(answer.content);
  answer.close();
  return { ...failure, expected, answeredBy: "reference" };
}

async function explain(
  submission: Submission,
  seed: number,
  findings: Findings,
  failure: StressResult,
): Promise<void> {
  for (let runs = 0; runs < REPEATS && !failure.execution.stopped; runs++) {
    const again = await submission.rerun(failure);
    if (await wavers(submission, failure, again)) findings.unstable ??= [failure, again];
    findings.failedOnce =
      (findings.failedOnce ?? findings.unstable?.[0] === failure) && again.verdict === "AC";
  }
  if (findings.unstable) {
    findings.isMinimal = false;
    findings.failedOnce &&=
      findings.unstable[1].verdict === "AC" && submission.failures.length <= 1;
    return;
  }
  await tryUnlikeInputs(submission, failure, seed);
  const plain = outputClues(failure, [...submission.failures, ...submission.passes]);
  const diagnosis = await diagnose(submission, failure, seed);
  const circumstantial =
    plain.length > 0 ? [] : await inputClues(submission, failure, seed, !findings.cutShort);
  // A mistake that fits only some failures is never offered beside a better explanation.
  if (diagnosis?.fitsAll || plain.length + circumstantial.length === 0)
    findings.diagnosis = diagnosis;
  findings.clues = findings.diagnosis ? [] : [...plain, ...circumstantial];
  findings.failure = await withAnswer(submission, failure);
}

/** After Ctrl-C, it returns what it has. `sanitized` builds the program with sanitizers, if it can be. */
export async function stress(
  submission: Submission,
  plan: Plan,
  sanitized?: () => Program | undefined,
): Promise<Findings> {
  const search = new Search(submission, plan);
  const findings: Findings = {
    isMinimal: false,
    clues: [],
    shrinkingRuns: 0,
    crash: {},
    coverage: search.coverage,
  };
  try {
    await findAndShrink(submission, search, plan, findings);
    if (!findings.failure && sanitized && plan.sanitizes !== false)
      await trySanitizers(submission, plan, findings, sanitized);
    if (findings.failure) await explain(submission, plan.seed, findings, findings.failure);
  } catch (error) {
    if (error instanceof Interrupted) findings.cutShort = "interrupt";
    // Once there is a failure to report, it matters more.
    else if (!(error instanceof ReferenceFault && findings.failure)) throw error;
  }
  return findings;
}

/** All that a report of `stress` goes by. */
export interface Outcome {
  submission: Submission;
  findings: Findings;
  plan: Plan;
}

/** Runs `stress` on a program, keeps the failing input, and runs that again to learn how it crashed. */
export async function stressProgram(
  command: CommandLine,
  problem: Searchable,
  jury: Jury,
  plan: Plan,
  interrupt: AbortSignal,
): Promise<Outcome> {
  const submission = new Submission(problem, programOf(command, interrupt), jury);
  const findings = await stress(submission, plan, () => withSanitizers(command, interrupt));
  const result = findings.failure ?? submission.sanitizerPass;
  if (result) {
    findings.file = keepFailure(problem, command.text, result.test);
    if (!interrupt.aborted)
      findings.crash = await explainCrash(command, result, jury.seconds, interrupt);
    if (findings.crash.report && !findings.diagnosis?.fitsAll) findings.diagnosis = undefined;
  }
  return { submission, findings, plan };
}
