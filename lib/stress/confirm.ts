// Before a failure counts, it is run again with nothing else running.
import { checkSameAnswer } from "../judge/check_reference.ts";
import { ProblemError } from "../machine/errors.ts";
import { contentOf } from "../text/source.ts";
import type { Attempt, Search } from "./search.ts";
import type { Datasets } from "./shrink.ts";
import type { StressResult, Submission } from "./submission.ts";
import { testOf } from "./test.ts";

/** A program clashes with itself if it fails in most of these runs side by side, and in none alone. */
const CLASH = { pairs: 4, alone: 16 };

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
  return again.verdict !== first.verdict;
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

async function confirmTimeout(
  submission: Submission,
  search: Search,
  attempt: Attempt,
): Promise<StressResult | undefined> {
  const { test } = attempt.result;
  const { batchSize } = submission;
  if (!test.isBatch) {
    const again = await submission.rerun(attempt.result);
    if (again.verdict !== "AC") return again;
    search.coverage.timeouts.once++;
    return undefined;
  }
  const narrowed = await narrowTimeout(submission, test.datasets);
  if (narrowed) return narrowed;
  search.coverage.timeouts.batches++;
  batchSize.max = Math.max(batchSize.min, test.datasets.length >> 3);
  search.retry(attempt);
  return undefined;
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

/** The failure, and a second run of it if that differs. Nothing, if the fault was of our making. */
export async function confirm(
  submission: Submission,
  search: Search,
  attempt: Attempt,
): Promise<{ failure: StressResult; differently?: StressResult } | undefined> {
  const failure = attempt.result;
  if (failure.verdict === "TLE") {
    const timeout = await confirmTimeout(submission, search, attempt);
    return timeout && { failure: timeout };
  }
  const again = await submission.rerun(failure);
  if (!(await wavers(submission, failure, again))) return { failure };
  if (search.jobs === 1 || again.verdict !== "AC" || !(await failsBesideCopy(submission, failure)))
    return { failure, differently: again };
  submission.failures.length = 0;
  search.coverage.hasClashed = true;
  search.jobs = 1;
  search.retry(attempt);
  return undefined;
}
