// Before a failure counts, it is run again with nothing else running.
import type { Attempt, Search } from "./search.ts";
import type { StressResult, Submission } from "./submission.ts";

/**
 * A timeout on many datasets that we chose to put together may only mean that there were many.
 * Narrows them down to a few that time out however long their parts take, or gives nothing.
 */
async function realTimeout(
  submission: Submission,
  datasets: readonly unknown[],
): Promise<StressResult | undefined> {
  const { batchSize, jury } = submission;
  if (datasets.length < 2 * batchSize.min) {
    const again = await submission.runOn(datasets);
    return again.verdict === "TLE" ? again : undefined;
  }
  const middle = datasets.length >> 1;
  let spent = 0;
  for (const half of [datasets.slice(0, middle), datasets.slice(middle)]) {
    const { verdict, execution } = await submission.runOn(half, submission.shortLimit());
    if (verdict === "TLE") return realTimeout(submission, half);
    spent += execution.seconds;
  }
  // Each half is quick alone, so only a hang that needs both can take this long.
  const whole = await submission.runOn(datasets, jury.seconds + 3 * spent);
  return whole.verdict === "TLE" ? whole : undefined;
}

export function wavers(first: StressResult, again: StressResult): boolean {
  // A program that was stopped may well have got further or less far.
  if (first.execution.stopped || again.execution.stopped) return false;
  return again.actual !== first.actual || again.verdict !== first.verdict;
}

/** Runs a failure again, with nothing else running. Gives nothing if the fault may have been ours. */
export async function confirm(
  submission: Submission,
  search: Search,
  onUnstable: (runs: [StressResult, StressResult]) => void,
  { result, stored, index }: Attempt,
): Promise<StressResult | undefined> {
  const { batchSize } = submission;
  if (result.verdict === "TLE") {
    const again = stored
      ? await submission.run(result.test)
      : await realTimeout(submission, result.test.datasets);
    if (again && again.verdict !== "AC") return again;
    if (!stored && result.test.datasets.length > batchSize.min) {
      batchSize.max = Math.max(batchSize.min, result.test.datasets.length >> 3);
      search.next = index;
    }
    return undefined;
  }
  const again = await submission.run(result.test);
  if (!wavers(result, again)) return result;
  if (search.jobs === 1) {
    onUnstable([result, again]);
    return result;
  }
  // Two copies of a program may get in each other's way, as through a file of their own.
  submission.failures.length = 0;
  search.jobs = 1;
  search.next = index;
  return undefined;
}
