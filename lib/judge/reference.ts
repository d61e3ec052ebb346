import { ProblemError } from "../machine/errors.ts";
import type { Problem, WaitOptions } from "../machine/problem.ts";
import { solve } from "../machine/solve.ts";
import { Spool } from "../system/spool.ts";
import { Output } from "../text/output.ts";
import { datasetsOf, type Test } from "./test.ts";

/** Gives the right output for a test, or nothing if it is too slow to wait for. */
export type Reference = (test: Test, wait?: WaitOptions) => Promise<Spool | undefined>;

/** The reference crashed or ran out of time on these datasets. That is never the submission's fault. */
export class ReferenceFault extends ProblemError {
  readonly problem: Problem;
  readonly datasets: readonly unknown[];

  constructor(cause: ProblemError, problem: Problem, datasets: readonly unknown[]) {
    super(cause.message, cause.reason, cause.identity);
    this.problem = problem;
    this.datasets = datasets;
  }
}

/** The problem's own rules or solution. It throws an InputError if the problem refuses the test. */
export function referenceOf(problem: Problem): Reference {
  return async (test, wait) => {
    const answer = new Spool();
    const output = new Output(answer.write, 1 << 13);
    try {
      await solve(problem, datasetsOf(problem, test, true), output, wait);
      output.flush();
      return answer;
    } catch (error) {
      answer.close();
      if (!(error instanceof ProblemError)) throw error;
      throw new ReferenceFault(error, problem, [...datasetsOf(problem, test)]);
    }
  };
}
