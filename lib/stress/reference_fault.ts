// When the right answer cannot be had, the input that shows it is made small too.
import { ReferenceFault } from "../judge/reference.ts";
import { datasetsOf, inputOf, type Test } from "../judge/test.ts";
import type { Jury } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import { textIn } from "../text/source.ts";
import { excerpt } from "../text/visible.ts";
import { DELETE_DATASETS, onEachDataset, shrink } from "./shrink.ts";
import { type Searchable, searchable, testOf } from "./submission.ts";

const SECONDS = 8;
/** While shrinking, a reference that has timed out is given only this long. */
const HANG_SECONDS = 1;

async function faultOn(
  { reference }: Jury,
  test: Test,
  seconds?: number,
): Promise<ReferenceFault | undefined> {
  try {
    (await reference?.(test, { seconds }))?.close();
    return undefined;
  } catch (error) {
    if (error instanceof ReferenceFault) return error;
    throw error;
  }
}

async function shrinkFault(
  problem: Searchable,
  jury: Jury,
  first: ReferenceFault,
): Promise<ReferenceFault> {
  const deadline = performance.now() + SECONDS * 1000;
  let best = first;
  await shrink(problem, testOf(problem, [...datasetsOf(problem, first.test)]), {
    passes: () => [
      DELETE_DATASETS,
      ...problem.shrinkPasses.map((pass) => onEachDataset(problem, pass)),
    ],
    async stillFails(test) {
      const fault = await faultOn(jury, test, first.isTimeout ? HANG_SECONDS : undefined);
      if (fault?.isTimeout === first.isTimeout) best = fault;
      return best === fault;
    },
    isOver: () => performance.now() > deadline,
  });
  // A timeout is one only once the reference has had its full time.
  return first.isTimeout && best !== first ? ((await faultOn(jury, best.test)) ?? first) : best;
}

/** Throws an error on. A reference's fault is told as the user should hear it, with a small input. */
export async function explainReferenceFault(jury: Jury, error: unknown): Promise<never> {
  if (!(error instanceof ReferenceFault)) throw error;
  const { message, test, isTimeout } = jury.problem
    ? await shrinkFault(searchable(jury.problem), jury, error)
    : error;
  const advice = isTimeout ? " A slow solution needs lower bounds in input." : "";
  throw new ProblemError(
    [
      message,
      "That is a fault of the problem's reference, or of a format that allows too much, and not of",
      `the program under test.${advice} The input:`,
      ...excerpt(textIn(inputOf(test), 1 << 20), 14, 76).map((line) => `  ${line}`),
    ].join("\n"),
  );
}
