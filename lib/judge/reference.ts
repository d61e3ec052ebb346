import { ProblemError } from "../machine/errors.ts";
import type { Problem, WaitOptions } from "../machine/problem.ts";
import { solve } from "../machine/solve.ts";
import type { JuryProgram } from "../programs/jury_program.ts";
import { Spool } from "../system/spool.ts";
import { Output } from "../text/output.ts";
import { textIn } from "../text/source.ts";
import { datasetsOf, type Test } from "./test.ts";

/** Gives the right output for a test, or nothing if it is too slow to wait for. */
export type Reference = (test: Test, wait?: WaitOptions) => Promise<Spool | undefined>;

/** The reference crashed or ran out of time on a test. That is never the submission's fault. */
export class ReferenceFault extends ProblemError {
  readonly reference: Reference;
  readonly test: Test;

  constructor(cause: ProblemError, reference: Reference, test: Test) {
    super(cause.message, cause.reason, cause.identity);
    this.reference = reference;
    this.test = test;
  }
}

/** The reference's answer as text, or nothing if it crashes or runs out of time. */
export async function tryAnswer(
  reference: Reference,
  test: Test,
  wait: WaitOptions,
): Promise<string | undefined> {
  const answer = await reference(test, wait).catch((error: unknown) => {
    if (!(error instanceof ReferenceFault)) throw error;
  });
  if (!answer) return undefined;
  const text = textIn(answer.content);
  answer.close();
  return text;
}

function referenceFrom(
  print: (test: Test, answer: Spool, wait?: WaitOptions) => Promise<void>,
): Reference {
  const reference: Reference = async (test, wait) => {
    const answer = new Spool();
    try {
      await print(test, answer, wait);
      return answer;
    } catch (error) {
      answer.close();
      throw error instanceof ProblemError ? new ReferenceFault(error, reference, test) : error;
    }
  };
  return reference;
}

/** The problem's own rules or solution. It throws an InputError if the problem refuses the test. */
export function referenceOf(problem: Problem): Reference {
  return referenceFrom(async (test, answer, wait) => {
    const output = new Output(answer.write, 1 << 13);
    await solve(problem, datasetsOf(problem, test, true), output, wait);
    output.flush();
  });
}

/** A brute force as the reference. It gets each input's bytes unchanged. */
export function bruteForceReference(program: JuryProgram): Reference {
  return referenceFrom(async ({ input }, answer, wait) =>
    answer.write((await program.runToSuccess(input, wait)).stdout),
  );
}
