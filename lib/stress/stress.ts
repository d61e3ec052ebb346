// Finds a failure, shrinks it, and looks for its cause.
import { ReferenceFault } from "../judge/reference.ts";
import {
  type CrashExplanation,
  explainCrash,
  NO_SANITIZERS,
  type SanitizedBuild,
  withSanitizers,
} from "../judge/sanitize.ts";
import type { Jury } from "../judge/jury.ts";
import { OutOfTime } from "../machine/errors.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";
import { textIn } from "../text/source.ts";
import { grouped } from "../text/words.ts";
import { inputClues, outputClues, tryUnlikeInputs } from "./clues.ts";
import { wavers } from "./confirm.ts";
import type { Coverage } from "./coverage.ts";
import { diagnose, type Diagnosis } from "./diagnose.ts";
import { keepFailure } from "./last_failure.ts";
import { findWithSanitizers, type Sanitized } from "./sanitizers.ts";
import { type Found, type Plan, Search } from "./search.ts";
import type { Searchable } from "./searchable.ts";
import { FailureShrinker, type Shrunk } from "./shrink_failure.ts";
import { type StressResult, Submission } from "./submission.ts";

/** What the evidence says of a failure's cause. */
interface Explanation {
  /** Two runs on one input with different results. */
  unstable?: [StressResult, StressResult];
  /** True if the program failed on no other run than the first of those. */
  failedOnce?: boolean;
  diagnosis?: Diagnosis;
  clues: string[];
}

/** What `stress` found. With no failure, the program passed all that was tried. */
export interface Findings extends Partial<Found>, Shrunk, Sanitized, Explanation {
  plan: Plan;
  coverage: Coverage;
  /** A whitespace fault that the program has besides. */
  alsoPresentation?: string;
  /** The file that holds the failing input, or the one that a sanitizer complained of. */
  file?: string;
  /** The one that holds the input as it was found, if a generator's choices were shrunk. */
  foundFile?: string;
  crash: CrashExplanation;
}

/** Shrinking gets twice as long as the search, but no less than this. */
const LEAST_SHRINK_SECONDS = 20;
/** How often the smallest failure is run again, to see if the program wavers. */
const REPEATS = 3;

function shrinkFailure(
  submission: Submission,
  plan: Plan,
  failure: StressResult,
): Promise<Shrunk & { failure: StressResult }> {
  const seconds = Math.max(LEAST_SHRINK_SECONDS, 2 * plan.seconds);
  const onBetter = ({ test }: StressResult): void =>
    plan.onProgress(
      `shrinking: ${grouped(test.input.length)} bytes after ${submission.runs} runs (Ctrl-C stops here)`,
    );
  return new FailureShrinker(submission, failure, seconds, onBetter, plan.generator).run();
}

/** Gives each failure that is to replace the last, until one is worse than whitespace. */
async function* findAndShrink(
  submission: Submission,
  search: Search,
  plan: Plan,
): AsyncGenerator<Partial<Findings>, void> {
  let whitespace: StressResult | undefined;
  const isWorse = ({ verdict }: StressResult): boolean =>
    verdict !== "AC" && !(verdict === "PE" && whitespace);
  for (let found; (found = await search.find(isWorse)); whitespace = found.failure) {
    // A whitespace fault too is shrunk at once, so that Ctrl-C has something small to report.
    const shrunk = await shrinkFailure(submission, plan, found.failure);
    yield { unstable: undefined, alsoPresentation: whitespace?.cause, ...found, ...shrunk };
    if (found.failure.verdict !== "PE") return;
  }
}

async function trySanitizers(
  { submission, plan, coverage }: Findings,
  build: SanitizedBuild,
): Promise<Partial<Findings>> {
  let program;
  try {
    plan.onProgress("running the largest inputs under the sanitizers");
    program = await build();
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { crash: { note: NO_SANITIZERS } };
  }
  if (!program) return {};
  const found = await findWithSanitizers(submission, program, coverage);
  if (!found.failure) return found;
  const shrunk = await shrinkFailure(found.submission, plan, found.failure);
  return { ...found, foundIn: found.failure.test, ...shrunk };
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

/** Runs the smallest failure a few more times. Gives nothing if the program has never wavered. */
async function findWavering(
  { submission, unstable: earlier }: Findings,
  failure: StressResult,
): Promise<Partial<Findings> | undefined> {
  let unstable = earlier;
  let hasRepeated = false;
  for (let runs = 0; runs < REPEATS && !failure.execution.stopped; runs++) {
    const again = await submission.rerun(failure);
    if (await wavers(submission, failure, again)) unstable ??= [failure, again];
    hasRepeated ||= again.verdict !== "AC";
  }
  if (!unstable) return undefined;
  const [first, second] = unstable;
  const isAlone = first === failure && second.verdict === "AC" && submission.failures.length <= 1;
  return { unstable, isMinimal: false, failedOnce: isAlone && !hasRepeated };
}

async function explain(
  { submission, plan: { seed }, cutShort }: Findings,
  failure: StressResult,
): Promise<Partial<Findings>> {
  await tryUnlikeInputs(submission, failure, seed);
  const plain = outputClues(failure, [...submission.failures, ...submission.passes]);
  const diagnosis = await diagnose(submission, failure, seed);
  const clues = plain.length > 0 ? plain : await inputClues(submission, failure, seed, !cutShort);
  // A mistake that fits only some failures is never offered beside a better explanation.
  const cause = diagnosis?.fitsAll || clues.length === 0 ? { diagnosis } : { clues };
  return { ...cause, failure: await withAnswer(submission, failure) };
}

/** After Ctrl-C, it returns what it has. `sanitized` builds the program with sanitizers, if it can be. */
export async function stress(
  submission: Submission,
  plan: Plan,
  sanitized?: SanitizedBuild,
): Promise<Findings> {
  const search = new Search(submission, plan);
  const nothing = { isMinimal: false, clues: [], shrinkingRuns: 0, sanitized: 0, crash: {} };
  let findings: Findings = { submission, plan, coverage: search.coverage, ...nothing };
  const add = (more: Partial<Findings>): Findings => (findings = { ...findings, ...more });
  try {
    for await (const found of findAndShrink(submission, search, plan)) add(found);
    if (!findings.failure && sanitized && plan.sanitizes !== false)
      add(await trySanitizers(findings, sanitized));
    const { failure } = findings;
    if (failure) add((await findWavering(findings, failure)) ?? (await explain(findings, failure)));
  } catch (error) {
    if (error instanceof Interrupted) add({ cutShort: "interrupt" });
    // Once there is a failure to report, it matters more.
    else if (!(findings.failure && (error instanceof ReferenceFault || error instanceof OutOfTime)))
      throw error;
  }
  return findings;
}

/** Runs `stress` on a program, keeps the failing input, and runs that again to learn how it crashed. */
export async function stressProgram(
  command: CommandLine,
  problem: Searchable,
  jury: Jury,
  plan: Plan,
  interrupt: AbortSignal,
  sanitized = withSanitizers(command.text, interrupt),
): Promise<Findings> {
  const submission = new Submission(problem, programOf(command, interrupt), jury);
  const findings = await stress(submission, plan, sanitized);
  const result = findings.failure ?? submission.sanitizerPass ?? findings.harmless;
  if (!result) return findings;
  const files = keepFailure(problem, command.text, result.test, findings.foundIn);
  if (interrupt.aborted) return { ...findings, ...files };
  const crash = await explainCrash(command, result, jury.seconds, sanitized);
  const diagnosis = crash.report && !findings.diagnosis?.fitsAll ? undefined : findings.diagnosis;
  return { ...findings, ...files, crash, diagnosis };
}
