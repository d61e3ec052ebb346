import { ReferenceFault } from "../judge/reference.ts";
import { type CrashExplanation, explainCrash } from "../judge/sanitize.ts";
import { ProblemError } from "../machine/errors.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { Interrupted } from "../system/interrupt.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { inputClues, outputClues, tryUnlikeInputs } from "./clues.ts";
import { confirm, wavers } from "./confirm.ts";
import { diagnose, type Diagnosis } from "./diagnose.ts";
import { type Coverage, type Plan, Search } from "./search.ts";
import { FailureShrinker } from "./shrink_failure.ts";
import { keepFailure, type StoredTest } from "./stored_tests.ts";
import type { StressResult, Submission } from "./submission.ts";

/** What `stress` found. With no failure, the program passed all that was tried. */
export interface Findings {
  failure?: StressResult;
  /** The stored test that it was found in, unless it was drawn. */
  source?: StoredTest;
  /** Why the work stopped early, if it did: the failure may then not be the smallest. */
  cutShort?: "time" | "interrupt";
  /** Two runs on one input with different results. */
  unstable?: [StressResult, StressResult];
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
    findings.cutShort = (await shrinker.run()) ? undefined : "time";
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
  const isNews = ({ verdict }: StressResult): boolean =>
    verdict !== "AC" && !(verdict === "PE" && findings.failure);
  for (let attempt; (attempt = await search.find(isNews));) {
    const { verdict, cause, test } = attempt.result;
    if (verdict === "DATA")
      throw new ProblemError(`${escaped(test.name)}: ${cause ?? ""}, so one of the two is wrong`);
    const failure = await confirm(
      submission,
      search,
      (runs) => (findings.unstable = runs),
      attempt,
    );
    if (!failure) continue;
    findings.alsoPresentation = findings.failure?.cause;
    findings.failure = failure;
    findings.source = attempt.stored;
    // A whitespace fault too is shrunk at once, so that Ctrl-C has something small to report.
    await shrinkFailure(submission, plan, findings, failure);
    if (failure.verdict !== "PE") return;
  }
}

async function explain(
  submission: Submission,
  seed: number,
  findings: Findings,
  failure: StressResult,
): Promise<void> {
  for (let runs = 0; runs < REPEATS && !findings.unstable && !failure.execution.stopped; runs++) {
    const again = await submission.run(failure.test);
    if (wavers(failure, again)) findings.unstable = [failure, again];
  }
  if (findings.unstable) return;
  await tryUnlikeInputs(submission, failure, seed);
  const plain = outputClues(failure, [...submission.failures, ...submission.passes]);
  const diagnosis = await diagnose(submission, failure, seed);
  const circumstantial = findings.cutShort ? [] : inputClues(submission, failure);
  // A mistake that fits only some failures is never offered beside a better explanation.
  const isBest = diagnosis?.fitsAll || plain.length + circumstantial.length === 0;
  if (isBest) findings.diagnosis = diagnosis;
  findings.clues = findings.diagnosis ? [] : plain.length > 0 ? plain : circumstantial;
}

/** Finds a failure, shrinks it and looks for its cause. After Ctrl-C, returns what it has. */
export async function stress(submission: Submission, plan: Plan): Promise<Findings> {
  const search = new Search(submission, plan);
  const findings: Findings = { clues: [], shrinkingRuns: 0, crash: {}, coverage: search.coverage };
  try {
    await findAndShrink(submission, search, plan, findings);
    if (findings.failure) await explain(submission, plan.seed, findings, findings.failure);
  } catch (error) {
    if (error instanceof Interrupted) findings.cutShort = "interrupt";
    // Once there is a failure to report, it matters more.
    else if (!(error instanceof ReferenceFault && findings.failure)) throw error;
  }
  return findings;
}

/** Keeps the failing input, and runs it again to learn more. A sanitizer's word counts as one too. */
export async function examineFailure(
  command: CommandLine,
  submission: Submission,
  findings: Findings,
  interrupt: AbortSignal,
): Promise<void> {
  const result = findings.failure ?? submission.sanitizerPass;
  if (!result) return;
  findings.file = keepFailure(submission.problem, command.text, result.test);
  if (!interrupt.aborted)
    findings.crash = await explainCrash(command, result, submission.jury.seconds, interrupt);
  if (findings.crash.report && !findings.diagnosis?.fitsAll) findings.diagnosis = undefined;
}
