// Looks for the cause of a failure, once it has been shrunk.
import { tryAnswer } from "../judge/reference.ts";
import { inputClues, outputClues, tryOtherInputs } from "./clues.ts";
import { isFlaky } from "./confirm.ts";
import { diagnose } from "./diagnose.ts";
import type { Failed } from "./outcome.ts";
import type { StressResult, Submission } from "./submission.ts";

/** How often the smallest failure is run again, to see if the program is flaky. */
const REPEATS = 3;

/**
 * A crash or a timeout may be found without asking the reference. This adds the answer if it comes
 * quickly.
 */
async function withAnswer({ jury }: Submission, failure: StressResult): Promise<StressResult> {
  if (failure.answeredBy || !jury.reference) return failure;
  const wait = { seconds: 0.5, inputFile: jury.inputFile };
  const expected = await tryAnswer(jury.reference, failure.test, wait);
  if (expected === undefined) return failure;
  return { ...failure, expected, answeredBy: "reference" };
}

/**
 * Runs the smallest failure a few more times, and marks it as flaky. Gives nothing if every run was
 * the same.
 */
async function asFlaky(failed: Failed): Promise<Failed | undefined> {
  const { submission, failure } = failed;
  let { unstable } = failed;
  let hasRepeated = false;
  for (let runs = 0; runs < REPEATS && !failure.execution.stopped; runs++) {
    const again = await submission.rerun(failure, true);
    if (await isFlaky(submission, failure, again)) unstable ??= [failure, again];
    hasRepeated ||= again.verdict !== "AC";
  }
  if (!unstable) return undefined;
  const [first, second] = unstable;
  const isAlone = first === failure && second.verdict === "AC" && submission.failures.length <= 1;
  return { ...failed, unstable, failedOnce: isAlone && !hasRepeated };
}

/** Adds the likely cause: that the program is flaky, a known mistake, or clues. */
export async function explain(failed: Failed): Promise<Failed> {
  const flaky = await asFlaky(failed);
  if (flaky) return flaky;
  const { submission, failure, plan, shrinking } = failed;
  await tryOtherInputs(submission, failure, plan.seed);
  const plain = outputClues(failure, [...submission.failures, ...submission.passes]);
  const diagnosis = await diagnose(submission, failure, plan.seed);
  const isShrunk = shrinking.ending === "minimal" || shrinking.ending === "large";
  const clues =
    plain.length > 0 ? plain : await inputClues(submission, failure, plan.seed, isShrunk);
  // A mistake that fits only some failures is never offered beside a better explanation.
  const cause = diagnosis?.fitsAll || clues.length === 0 ? { diagnosis } : { clues };
  return { ...failed, ...cause, failure: await withAnswer(submission, failure) };
}
