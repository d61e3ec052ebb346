// Finds a failure, shrinks it, and looks for its cause.
import type { Jury } from "../judge/jury.ts";
import { ReferenceFault } from "../judge/reference.ts";
import {
  explainCrash,
  NO_SANITIZERS,
  type SanitizedBuild,
  withSanitizers,
} from "../judge/sanitize.ts";
import { OutOfTime } from "../machine/errors.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { programOf } from "../programs/program.ts";
import { workerProgramOf } from "../programs/workers/worker_program.ts";
import { Interrupted } from "../system/interrupt.ts";
import { grouped } from "../text/words.ts";
import { explain } from "./explain.ts";
import { inputFileHint } from "./file_hints.ts";
import { keepFailure, keepInput } from "./last_failure.ts";
import { type Failed, type Outcome, passOf, type Searched } from "./outcome.ts";
import { findWithSanitizers } from "./sanitizers.ts";
import { type Found, type Plan, Search } from "./search.ts";
import { FailureShrinker } from "./shrink_failure.ts";
import { type StressResult, Submission } from "./submission.ts";

/** Shrinking gets twice as long as the search, but no less than this. */
const LEAST_SHRINK_SECONDS = 20;

/**
 * A failure that is not yet shrunk. It is marked "interrupted", which is right if Ctrl-C comes
 * next.
 */
function failedWith(searched: Searched, found: Found, lesser?: StressResult): Failed {
  const shrinking = { ending: "interrupted" as const, runs: 0 };
  return { kind: "failed", ...searched, ...found, lesser, shrinking, clues: [], crash: {} };
}

async function shrunk(failed: Failed): Promise<Failed> {
  const { submission, plan } = failed;
  const seconds = Math.max(LEAST_SHRINK_SECONDS, 2 * plan.seconds);
  const onSmaller = ({ test }: StressResult): void =>
    plan.onProgress(
      `shrinking: ${grouped(test.input.length)} bytes after ${submission.runs} runs (Ctrl-C stops here)`,
    );
  const shrinker = new FailureShrinker(submission, plan.source, failed.failure, seconds, onSmaller);
  const { failure, ...shrinking } = await shrinker.run();
  return { ...failed, failure, shrinking };
}

/**
 * Yields each failure that is more useful than the last. After a Presentation Error or a timeout
 * the search goes on, since either may hide a wrong answer.
 */
async function* failuresOf(search: Search, searched: Searched): AsyncGenerator<Failed, void> {
  let found = await search.find(({ verdict }) => verdict !== "AC");
  let lesser: StressResult | undefined;
  if (found?.failure.verdict === "PE") {
    yield await shrunk(failedWith(searched, found));
    lesser = found.failure;
    found = await search.find(({ verdict }) => verdict !== "AC" && verdict !== "PE");
  }
  if (found?.failure.verdict === "TLE" && searched.submission.jury.reference) {
    yield failedWith(searched, found, lesser);
    search.keepToSmallInputs();
    const wrong = await search.find(({ verdict }) => verdict === "WA");
    if (wrong) [lesser, found] = [found.failure, wrong];
  }
  if (found) yield await shrunk(failedWith(searched, found, lesser));
}

/** Ends a search that has found nothing. C or C++ source is first run under the sanitizers. */
async function endCleanSearch(searched: Searched, build?: SanitizedBuild): Promise<Outcome> {
  const { submission, plan, coverage } = searched;
  const ownFinding = submission.sanitizerPass && { result: submission.sanitizerPass };
  let program;
  try {
    if (build) plan.onProgress("running the largest inputs under the sanitizers");
    program = await build?.();
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return passOf(searched, { sanitized: NO_SANITIZERS, survived: ownFinding });
  }
  if (!program) return passOf(searched, { sanitized: 0, survived: ownFinding });
  const { runs, found, survived } = await findWithSanitizers(submission, program, coverage);
  if (!found)
    return passOf(searched, {
      sanitized: runs,
      survived: ownFinding ?? (survived && { result: survived }),
    });
  const { failure } = found;
  const failed = await shrunk(
    failedWith({ ...searched, submission: found.submission }, { failure, foundIn: failure.test }),
  );
  if (failed.shrinking.ending === "interrupted") return failed;
  const { test } = failed.failure;
  const usualRun = (await submission.runAnswered(test)) ?? (await submission.runUnanswered(test));
  return { ...failed, usualRun };
}

/**
 * Searches, shrinks and explains. After Ctrl-C it returns the result so far. `sanitized` builds the
 * program with sanitizers, if its language has them.
 */
export async function stress(
  submission: Submission,
  plan: Plan,
  sanitized?: SanitizedBuild,
): Promise<Outcome> {
  const search = new Search(submission, plan);
  const searched = { submission, plan, coverage: search.coverage };
  let failed: Failed | undefined;
  try {
    for await (failed of failuresOf(search, searched));
    const outcome =
      failed ?? (await endCleanSearch(searched, plan.sanitizes === false ? undefined : sanitized));
    if (outcome.kind !== "failed") return outcome;
    failed = outcome;
    submission.jury.evidence.checkRejections();
    return await explain(failed);
  } catch (error) {
    const isInterrupt = error instanceof Interrupted;
    if (!failed && isInterrupt) return { kind: "interrupted", ...searched };
    // Once a failure has been found, it is reported even if Ctrl-C or the reference has cut the
    // rest short.
    if (!failed || !(isInterrupt || error instanceof ReferenceFault || error instanceof OutOfTime))
      throw error;
    if (isInterrupt)
      return { ...failed, shrinking: { ...failed.shrinking, ending: "interrupted" } };
    return failed.shrinking.ending === "interrupted" ? shrunk(failed) : failed;
  }
}

/** Runs `stress` on a program, keeps the failing input, and runs that again to learn how it crashed. */
export async function stressProgram(
  command: CommandLine,
  jury: Jury,
  plan: Plan,
  interrupt: AbortSignal,
  sanitized = withSanitizers(command.text, interrupt),
): Promise<Outcome> {
  const [program, worker] = [programOf, workerProgramOf].map((of) => of(command, interrupt));
  const submission = new Submission(jury, program, worker);
  const outcome = await stress(submission, plan, sanitized);
  if (outcome.kind === "passed" && outcome.survived) {
    const { result } = outcome.survived;
    const file = keepInput(jury.problem, command.text, result.test.input);
    return { ...outcome, survived: { result, file } };
  }
  if (outcome.kind !== "failed") return outcome;

  const { failure, foundIn, clues, diagnosis } = outcome;
  const files = keepFailure(jury.problem, command.text, failure.test, foundIn);
  if (interrupt.aborted) return { ...outcome, ...files };
  const crash = await explainCrash(failure, jury, sanitized);
  const isNeverRight = submission.passes.length === 0;
  return {
    ...outcome,
    ...files,
    crash,
    clues: [...clues, ...(isNeverRight ? inputFileHint(command, jury.inputFile) : [])],
    diagnosis: crash.report && !diagnosis?.fitsAll ? undefined : diagnosis,
  };
}
