// Before a failure counts, it is run again with nothing else running.
import { checkSameAnswer } from "../judge/check_reference.ts";
import { failsAlike } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import { contentOf } from "../text/source.ts";
import type { Datasets } from "./shrink.ts";
import type { StressResult, Submission } from "./submission.ts";
import { testOf } from "./test.ts";

/** A program clashes with itself if it fails in most of these runs side by side, and in none alone. */
const CLASH = { pairs: 4, alone: 16 };

/**
 * Why a failure does not count: a timeout that did not come again, one on a batch whose parts are
 * quick, or a clash between copies of the program that we ran at once.
 */
export type SetAside = "once" | "batch" | "clash";

/** A failure that counts, with a second run of it if that differs. */
export interface Confirmed {
  failure: StressResult;
  unstable?: [StressResult, StressResult];
}

/** True if two runs on one input differ by the program's doing. Throws if it is by the jury's. */
export async function wavers(
  { jury }: Submission,
  first: StressResult,
  again: StressResult,
): Promise<boolean> {
  await checkSameAnswer(jury, first.test, contentOf(first.expected), contentOf(again.expected));
  // A program that was stopped may well have got further or less far.
  if (first.execution.stopped && again.execution.stopped) return false;
  if (again.actual !== first.actual) return true;
  const hasEndedAlike = [first, again].every(
    ({ execution }) => !execution.stopped && !execution.crash,
  );
  if (
    again.verdict !== first.verdict &&
    hasEndedAlike &&
    again.expected === first.expected &&
    typeof jury.checker === "function"
  )
    throw new ProblemError(
      `the checker wavers: it gave ${first.verdict} and then ${again.verdict} for the same output`,
    );
  return !failsAlike(first, again);
}

/**
 * A timeout on a batch may only mean that it held many datasets. Narrows them down to a few that
 * time out however long their parts take, or gives nothing.
 */
async function narrowTimeout(
  submission: Submission,
  datasets: Datasets,
): Promise<StressResult | undefined> {
  const { problem, batchSize, jury } = submission;
  let seconds = jury.seconds;
  if (datasets.length >= 2 * batchSize.min) {
    const middle = datasets.length >> 1;
    for (const half of [datasets.slice(0, middle), datasets.slice(middle)]) {
      const { verdict, execution } = await submission.runUnanswered(
        testOf(problem, half),
        submission.shortLimit(),
      );
      if (verdict === "TLE") return narrowTimeout(submission, half);
      // If each half is quick alone, only a hang that needs both can take this much longer.
      seconds += 3 * execution.seconds;
    }
  }
  const whole = await submission.runUnanswered(testOf(problem, datasets), seconds);
  return whole.verdict === "TLE" ? whole : undefined;
}

/** Two copies of a program may get in each other's way, as through a file of their own. */
async function failsBesideCopy(submission: Submission, failure: StressResult): Promise<boolean> {
  const passes = async (): Promise<boolean> => (await submission.rerun(failure)).verdict === "AC";
  for (let pairs = 0, passed = 0; pairs < CLASH.pairs; pairs++) {
    const pair = await Promise.all([passes(), passes()]);
    if (pair.every(Boolean) && ++passed > 1) return false;
  }
  for (let runs = 0; runs < CLASH.alone; runs++) if (!(await passes())) return false;
  return true;
}

export async function confirm(
  submission: Submission,
  failure: StressResult,
  hadCompany: boolean,
): Promise<Confirmed | SetAside> {
  if (failure.verdict === "TLE" && failure.test.isBatch) {
    const narrowed = await narrowTimeout(submission, failure.test.datasets);
    return narrowed ? { failure: narrowed } : "batch";
  }
  const again = await submission.rerun(failure);
  if (failure.verdict === "TLE") {
    if (again.verdict === "TLE") return { failure: again };
    // Given more time it may fail in another way, which has yet to be confirmed.
    return again.verdict === "AC" ? "once" : confirm(submission, again, false);
  }
  if (!(await wavers(submission, failure, again))) return { failure };
  const mayHaveClashed = hadCompany && again.verdict === "AC";
  if (mayHaveClashed && (await failsBesideCopy(submission, failure))) return "clash";
  return { failure, unstable: [failure, again] };
}
