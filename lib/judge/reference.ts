import { ProblemError } from "../machine/errors.ts";
import type { Patience, Problem } from "../machine/problem.ts";
import { solve } from "../machine/solve.ts";
import { Spool } from "../system/spool.ts";
import { Output } from "../text/output.ts";
import { datasetsOf, type Test } from "./test.ts";

/** Gives the right output for a test, or nothing if it is too slow to wait for. */
export type Reference = (test: Test, patience?: Patience) => Promise<Spool | undefined>;

/** The reference crashed or ran out of time on this test. That is never the submission's fault. */
export class ReferenceFault extends ProblemError {
  readonly test: Test;

  constructor(cause: ProblemError, test: Test) {
    super(cause.message, cause.isTimeout);
    this.test = test;
  }
}

/** The problem's own rules or solution. It throws an InputError if the problem refuses the test. */
export function referenceOf(problem: Problem): Reference {
  return async (test, patience) => {
    const answer = new Spool();
    const output = new Output(answer.write, 1 << 13);
    try {
      await solve(problem, datasetsOf(problem, test, true), output, patience);
      output.flush();
      return answer;
    } catch (error) {
      answer.close();
      throw error instanceof ProblemError ? new ReferenceFault(error, test) : error;
    }
  };
}
