// When the right answer cannot be had, the input that shows it is made small too.
import { ReferenceFault, referenceOf } from "../judge/reference.ts";
import type { Test } from "../judge/test.ts";
import { ProblemError } from "../machine/errors.ts";
import { writeInput } from "../machine/input_builder.ts";
import type { Problem } from "../machine/problem.ts";
import { exhibit } from "../text/visible.ts";
import { searchable } from "./searchable.ts";
import { DELETE_DATASETS, type Goal, onEachDataset, shrink } from "./shrink.ts";
import { testOf } from "./test.ts";

const SECONDS = 8;
/** While shrinking, a reference that has timed out is given only this long. */
const HANG_SECONDS = 1;

async function faultOn(
  problem: Problem,
  test: Test,
  seconds?: number,
): Promise<ReferenceFault | undefined> {
  try {
    (await referenceOf(problem)(test, { seconds }))?.close();
    return undefined;
  } catch (error) {
    if (error instanceof ReferenceFault) return error;
    throw error;
  }
}

/** The message up to an exception's own words, which may differ from input to input. */
function kindOf({ reason, message }: ReferenceFault): string {
  return reason === "time" ? "timeout" : message.replace(/(Error|Exception|; found)\b[^]*/, "$1");
}

async function shrinkFault(first: ReferenceFault): Promise<ReferenceFault> {
  const problem = searchable(first.problem);
  const deadline = performance.now() + SECONDS * 1000;
  let best = first;
  const goal: Goal = {
    passes: () => [
      DELETE_DATASETS,
      ...problem.shrinkPasses.map((pass) => onEachDataset(problem, pass, goal)),
    ],
    async stillFails(test) {
      const fault = await faultOn(
        problem,
        test,
        first.reason === "time" ? HANG_SECONDS : undefined,
      );
      if (fault && kindOf(fault) === kindOf(first)) best = fault;
      return best === fault;
    },
    isOver: () => performance.now() > deadline,
  };
  await shrink(problem, testOf(problem, first.datasets), goal);
  // A timeout is one only once the reference has had its full time.
  if (first.reason !== "time" || best === first) return best;
  return (await faultOn(problem, testOf(problem, best.datasets))) ?? first;
}

/** Throws an error on. A reference's fault is told as the user should hear it, with a small input. */
export async function explainReferenceFault(error: unknown): Promise<never> {
  if (!(error instanceof ReferenceFault)) throw error;
  const { message, problem, datasets } = await shrinkFault(error);
  throw new ProblemError(
    [
      message,
      "That is a fault of the reference, or of an input that the statement does not allow, and not of",
      exhibit("the program under test. The input", writeInput(problem, datasets), 14),
    ].join("\n"),
  );
}
