// When the right answer cannot be had, the input that shows it is made small too.
import { ProblemError } from "../machine/errors.ts";
import { datasetRange, writeInput } from "../machine/input_builder.ts";
import { eachSimpler, shorter } from "../machine/shrink_pass.ts";
import { excerpt } from "../text/visible.ts";
import { ReferenceFault, rightAnswers, type Searchable } from "./submission.ts";

const SECONDS = 8;
/** While shrinking, a reference that has timed out is given only this long. */
const HANG_SECONDS = 1;

function* smallerInputs(
  problem: Searchable,
  datasets: readonly unknown[],
): Generator<readonly unknown[], void> {
  yield* shorter(datasets, datasetRange(problem.framing).min);
  yield* eachSimpler(datasets, problem.simpler);
}

async function faultOn(
  problem: Searchable,
  datasets: readonly unknown[],
  seconds?: number,
): Promise<ReferenceFault | undefined> {
  try {
    await rightAnswers(problem, datasets, seconds);
    return undefined;
  } catch (error) {
    if (error instanceof ReferenceFault) return error;
    throw error;
  }
}

async function smallest(problem: Searchable, first: ReferenceFault): Promise<ReferenceFault> {
  const until = performance.now() + SECONDS * 1000;
  const tried = new Set<string>();
  let best = first;
  for (let before; before !== best;) {
    before = best;
    for (const datasets of smallerInputs(problem, best.datasets)) {
      if (performance.now() > until) return best;
      if (tried.size === tried.add(writeInput(problem, datasets)).size) continue;
      const fault = await faultOn(problem, datasets, first.isTimeout ? HANG_SECONDS : undefined);
      if (fault?.isTimeout !== first.isTimeout) continue;
      best = fault;
      break;
    }
  }
  return best;
}

/** The fault as the user is told it, with a small input. */
export async function explainedFault(
  problem: Searchable,
  fault: ReferenceFault,
): Promise<ProblemError> {
  const small = await smallest(problem, fault);
  const isPresumed = small.isTimeout && small !== fault;
  const { message, datasets, isTimeout } =
    (isPresumed ? await faultOn(problem, small.datasets) : small) ?? fault;
  const advice = isTimeout ? " A slow solution needs lower bounds in input." : "";
  return new ProblemError(
    [
      message,
      "That is a fault of the problem's reference, or of a format that allows too much, and not of",
      `the program under test.${advice} The input:`,
      ...excerpt(writeInput(problem, datasets), 14, 76).map((line) => `  ${line}`),
    ].join("\n"),
  );
}
