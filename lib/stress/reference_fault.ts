// An input on which the reference fails is shrunk and kept, like one on which a submission does.
import { ReferenceFault } from "../judge/reference.ts";
import { datasetsOf, inputOf, type Test } from "../judge/test.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem, WaitOptions } from "../machine/problem.ts";
import { Interrupted } from "../system/interrupt.ts";
import { InputError } from "../text/input_error.ts";
import { textIn } from "../text/source.ts";
import { escaped, exhibit } from "../text/visible.ts";
import { describeEdits } from "./generator_constants.ts";
import type { Goal, InputSource } from "./input_source.ts";
import { keepInput } from "./last_failure.ts";
import { searchable } from "./searchable.ts";
import { shrinkDatasets } from "./shrink_datasets.ts";
import { type StressTest, testOf, textTest } from "./test.ts";

const SECONDS = 8;
/** While shrinking, a reference that has timed out is given only this long. */
const HANG_SECONDS = 1;

export interface FaultContext {
  problem?: Problem;
  /** How to shrink an input where there is no problem. */
  source?: InputSource;
  inputFile?: string;
  /** Sentences on the likely cause, to add to the message. */
  hints?: string[];
}

async function faultOn(
  { reference }: ReferenceFault,
  test: Test,
  wait: WaitOptions,
): Promise<ReferenceFault | undefined> {
  try {
    (await reference(test, wait))?.close();
    return undefined;
  } catch (error) {
    if (error instanceof ReferenceFault) return error;
    throw error;
  }
}

/** The test in memory, with its datasets if the problem can read them all. */
function stressTestOf(test: Test, problem?: Problem): StressTest {
  try {
    if (problem) return testOf(problem, [...datasetsOf(problem, test)]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { ...test, ...textTest(textIn(inputOf(test))) };
}

async function shrinkFault(
  first: ReferenceFault,
  { problem, source, inputFile }: FaultContext,
): Promise<{ fault: ReferenceFault; test: StressTest }> {
  const start = { fault: first, test: stressTestOf(first.test, problem) };
  const isTimeout = first.reason === "time";
  const wait = { inputFile, mayUseWorker: true, seconds: isTimeout ? HANG_SECONDS : undefined };
  const deadline = performance.now() + SECONDS * 1000;
  let best = start;
  const goal: Goal = {
    async stillFails(test, isKept = true) {
      const fault = await faultOn(first, test, wait);
      if (!fault || fault.reason !== first.reason || fault.identity !== first.identity)
        return false;
      if (isKept) best = { fault, test };
      return true;
    },
    isOver: () => performance.now() > deadline,
    deadline,
  };
  try {
    if (!problem) await source?.shrink(start.test, goal);
    else if (start.test.datasets.length > 0)
      await shrinkDatasets(searchable(problem), start.test, goal);
    if (!isTimeout || best === start) return best;
    // A timeout counts only once the reference has had its full time.
    const fault = await faultOn(first, best.test, { inputFile });
    return fault ? { fault, test: best.test } : start;
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    return isTimeout ? start : best;
  }
}

/**
 * For `catch`. Rethrows the error. A reference's fault is first shrunk, and its input added to the
 * message.
 */
export async function explainReferenceFault(error: unknown, context: FaultContext): Promise<never> {
  if (!(error instanceof ReferenceFault)) throw error;
  const { fault, test } = await shrinkFault(error, context);
  const file = keepInput(context.problem, "reference", test.input);
  const edits = test.generated?.edits ?? [];
  throw new ProblemError(
    [
      fault.message,
      "That is a fault of the reference, or of an input that the statement does not allow, and not of",
      exhibit("the program under test. The input", test.input.toString(), 14),
      ...(edits.length > 0 ? [`It is from the generator, with ${describeEdits(edits)}.`] : []),
      ...(file ? [`Input file: ${escaped(file)}`] : []),
      ...(context.hints ?? []),
    ].join("\n"),
  );
}
