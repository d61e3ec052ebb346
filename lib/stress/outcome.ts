// How a search can end. A pass comes only from `passOf`.
import { NoPass } from "../judge/evidence.ts";
import { tryAnswer } from "../judge/reference.ts";
import type { CrashExplanation } from "../judge/sanitize.ts";
import { clipped, quoted } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Coverage } from "./coverage.ts";
import type { Diagnosis } from "./diagnose.ts";
import { FILE_ADVICE } from "./file_hints.ts";
import type { Found, Plan } from "./search.ts";
import type { Shrunk } from "./shrink_failure.ts";
import type { StressResult, Submission } from "./submission.ts";
import { textTest } from "./test.ts";

export interface Searched {
  submission: Submission;
  plan: Plan;
  coverage: Coverage;
}

export interface Passed extends Searched {
  kind: "passed";
  /** On how many inputs the sanitizers ran, or why they could not. */
  sanitized: number | string;
  /** A run with the right output in which a sanitizer found something, and the file of its input. */
  survived?: { result: StressResult; file?: string };
}

/** Ctrl-C came before any failure. */
export interface Stopped extends Searched {
  kind: "interrupted";
}

export interface Failed extends Searched, Found {
  kind: "failed";
  /** How shrinking ended, and how many runs it took. */
  shrinking: Omit<Shrunk, "failure">;
  /** A less useful failure that was found first: a Presentation Error or a timeout. */
  lesser?: StressResult;
  /** Set if only the build with sanitizers fails: the usual build's run on the same input. */
  usualRun?: StressResult;
  /** True if the first of the two `unstable` runs was the only one that failed. */
  failedOnce?: boolean;
  diagnosis?: Diagnosis;
  clues: string[];
  crash: CrashExplanation;
  /**
   * `file` holds the failing input. With a generator, `foundFile` holds it as it was before
   * shrinking.
   */
  file?: string;
  foundFile?: string;
}

export type Outcome = Passed | Stopped | Failed;

export function isMinimal({ shrinking, unstable }: Failed): boolean {
  return shrinking.ending === "minimal" && !unstable;
}

export function wasInterrupted(outcome: Outcome): boolean {
  if (outcome.kind === "failed") return outcome.shrinking.ending === "interrupted";
  return outcome.kind === "interrupted";
}

/**
 * Why a search with a reference proves nothing. Gives nothing if its inputs had two different
 * answers.
 */
function whyNoEvidence({ searchedAnswers, generated, compared }: Coverage): string | undefined {
  if (searchedAnswers.size >= 2) return undefined;
  const only = [...searchedAnswers].at(0);
  if (only === undefined)
    return "the reference answered none of the searched inputs, as it ran out of time, stack or memory on each.";
  const answer = only === "" ? "an empty answer" : `the answer ${quoted(clipped(only, 40))}`;
  const printed = [...generated].filter((hash) => compared.has(hash)).length;
  const maker =
    printed > 0
      ? `the generator, which printed ${counted(printed, "different input")},`
      : "a shape in the problem file";
  const cause =
    printed === 1
      ? "The generator printed only one input. Seed its randomness with its last argument."
      : `Have ${maker} make inputs with other answers. If the programs read their input from a file, name that with --input-file NAME.`;
  return `every searched input had ${answer}, so a program that ignores its input would pass.\n${cause}`;
}

/**
 * With one input and no search, both programs might ignore the input and so agree. This checks that
 * the reference answers differently to an empty input, or to one with other digits.
 */
async function whyInputMayBeUnread({
  submission,
  coverage,
}: Searched): Promise<string | undefined> {
  const { reference, inputFile } = submission.jury;
  const { largestAnswered: given } = coverage;
  if (!reference || !given) return undefined;
  const controls = [
    "",
    given.test.input.toString().replace(/\d/g, (digit) => (digit === "1" ? "2" : "1")),
  ];
  for (const control of controls) {
    const wait = { inputFile, seconds: submission.reference.patience };
    const text = await tryAnswer(reference, textTest(control), wait);
    if (text !== given.expected) return undefined;
  }
  return `the reference gives the same answer to an empty input and to one with other numbers, so it may not read its input at all.\n${FILE_ADVICE}`;
}

/** Throws unless a wrong program would have failed this search. */
export async function passOf(
  searched: Searched,
  more: Pick<Passed, "sanitized" | "survived">,
): Promise<Passed> {
  const { submission, plan, coverage } = searched;
  const { reference, evidence } = submission.jury;
  const hasSearched = plan.source.sizes.length > 0;
  const why = hasSearched
    ? reference && whyNoEvidence(coverage)
    : await whyInputMayBeUnread(searched);
  if (why) throw new NoPass(why);
  if (coverage.setAside.flaky)
    throw new NoPass(
      "your program failed once, and then passed the same input every time. Look for uninitialised memory or randomness, or search for longer with --seconds.",
    );
  evidence.checkPass();
  if (coverage.largest.length === 0) throw new NoPass("no input was run to its end");
  return { kind: "passed", ...searched, ...more };
}
