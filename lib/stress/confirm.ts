// Before a failure counts, it is run again with nothing else running.
import { checkSameAnswer } from "../judge/check_reference.ts";
import { failsAlike } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { contentOf } from "../text/source.ts";
import type { Datasets } from "./shrink.ts";
import type { StressResult, Submission } from "./submission.ts";
import { testOf } from "./test.ts";

/**
 * Two copies of a program clash if it fails in most of `pairs` side-by-side runs, and in none of
 * `alone` runs by itself.
 */
const CLASH = { pairs: 4, alone: 16 };

/** A failure in a worker gets at least so many ordinary runs to show again, and more for so long. */
const ORDINARY_TRIES = { runs: 8, milliseconds: 2000 };

/**
 * Why a failure does not count. "once": a timeout that did not come again. "batch": a timeout on many
 * datasets that are each quick. "clash": two copies of the program got in each other's way.
 * "worker": it failed in a worker, and in no ordinary run.
 * "flaky": it failed once in a worker, and then neither there nor in an ordinary run.
 */
export type SetAside = "once" | "batch" | "clash" | "worker" | "flaky";

/** A confirmed failure. If the program is flaky, `unstable` holds two runs that differ. */
export interface Confirmed {
  failure: StressResult;
  unstable?: [StressResult, StressResult];
}

function checkSameExpected(
  { jury }: Submission,
  first: StressResult,
  again: StressResult,
): Promise<void> {
  return checkSameAnswer(jury, first.test, contentOf(first.expected), contentOf(again.expected));
}

/** True if two runs on one input differ because of the program. Throws if it is because of the jury. */
export async function isFlaky(
  submission: Submission,
  first: StressResult,
  again: StressResult,
): Promise<boolean> {
  await checkSameExpected(submission, first, again);
  // Two runs that were both stopped may have printed different amounts, which is not flakiness.
  if (first.execution.stopped && again.execution.stopped) return false;
  if (again.actual !== first.actual) return true;
  const hasEndedAlike = [first, again].every(
    ({ execution }) => !execution.stopped && !execution.crash,
  );
  if (
    again.verdict !== first.verdict &&
    hasEndedAlike &&
    again.expected === first.expected &&
    typeof submission.jury.checker === "function"
  )
    throw new ProblemError(
      `the checker is flaky: it gave ${first.verdict} and then ${again.verdict} for the same output`,
    );
  return !failsAlike(first, again);
}

/**
 * A timeout on a batch may only mean that the batch held too many datasets. This halves the batch
 * while a half still times out, and returns the timeout of what is left. It returns nothing if the
 * batch finishes once it is given the time that its halves took.
 */
async function narrowTimeout(
  submission: Submission,
  problem: Problem,
  datasets: Datasets,
): Promise<StressResult | undefined> {
  const { batchSize, jury } = submission;
  let seconds = jury.seconds;
  if (datasets.length >= 2 * batchSize.min) {
    const middle = datasets.length >> 1;
    for (const half of [datasets.slice(0, middle), datasets.slice(middle)]) {
      const { verdict, execution } = await submission.runUnanswered(testOf(problem, half), {
        seconds: submission.shortLimit(),
      });
      if (verdict === "TLE") return narrowTimeout(submission, problem, half);
      // The limit grows by three times each half's time, so that only a hang that needs both halves
      // exceeds it.
      seconds += 3 * execution.seconds;
    }
  }
  const whole = await submission.runUnanswered(testOf(problem, datasets), { seconds });
  return whole.verdict === "TLE" ? whole : undefined;
}

/** True if the program fails only beside a copy of itself, as when both write the same file. */
async function failsBesideCopy(submission: Submission, failure: StressResult): Promise<boolean> {
  const passes = async (): Promise<boolean> => (await submission.rerun(failure)).verdict === "AC";
  for (let pairs = 0, passed = 0; pairs < CLASH.pairs; pairs++) {
    const pair = await Promise.all([passes(), passes()]);
    if (pair.every(Boolean) && ++passed > 1) return false;
  }
  for (let runs = 0; runs < CLASH.alone; runs++) if (!(await passes())) return false;
  return true;
}

/** A flaky program may need a few runs to fail again. */
async function failureInOrdinaryRun(
  submission: Submission,
  failure: StressResult,
): Promise<StressResult | undefined> {
  const until = performance.now() + ORDINARY_TRIES.milliseconds;
  for (let runs = 0; runs < ORDINARY_TRIES.runs || performance.now() < until; runs++) {
    const again = await submission.rerun(failure);
    await checkSameExpected(submission, failure, again);
    if (again.verdict !== "AC") return again;
  }
  return undefined;
}

export async function confirm(
  submission: Submission,
  failure: StressResult,
  wasConcurrent: boolean,
): Promise<Confirmed | SetAside> {
  const { problem } = submission;
  if (problem && failure.verdict === "TLE" && failure.test.isBatch) {
    const narrowed = await narrowTimeout(submission, problem, failure.test.datasets);
    return narrowed ? { failure: narrowed } : "batch";
  }
  if (failure.execution.isFromWorker && failure.verdict !== "TLE") {
    const ordinary = await failureInOrdinaryRun(submission, failure);
    if (ordinary) return confirm(submission, ordinary, false);
    const inWorker = await submission.runLike(failure, failure.test, { mayUseWorker: true });
    return inWorker?.verdict === "AC" && inWorker.execution.isFromWorker ? "flaky" : "worker";
  }
  const again = await submission.rerun(failure);
  if (failure.verdict === "TLE") {
    if (again.verdict === "TLE") return { failure: again };
    // Given more time it may fail in another way, which has yet to be confirmed.
    return again.verdict === "AC" ? "once" : confirm(submission, again, false);
  }
  if (!(await isFlaky(submission, failure, again))) return { failure };
  const mayHaveClashed = wasConcurrent && again.verdict === "AC";
  if (mayHaveClashed && (await failsBesideCopy(submission, failure))) return "clash";
  return { failure, unstable: [failure, again] };
}
