import { CheckerControls } from "../machine/checker_controls.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { escaped } from "../text/visible.ts";
import { type Case, caseNames, loadCase } from "./case.ts";
import { runCase } from "./run_case.ts";

/** A checker that rejects no wrong output on this many cases is given up on. */
const MOST_CASES = 8;

/** One input may allow nearly any output, so the stored cases follow the given ones. */
function* candidates(workspace: string, problem: Problem, given: Iterable<Case>): Generator<Case> {
  yield* given;
  for (const name of caseNames(workspace, problem)) {
    try {
      const stored = loadCase(workspace, problem, name);
      if (!stored.settings.error) yield stored;
    } catch (error) {
      // run-all reports a broken folder as a failure of that case.
      if (!(error instanceof UsageError)) throw error;
    }
  }
}

function hasPassed(controls: CheckerControls): boolean {
  try {
    controls.check();
    return true;
  } catch (error) {
    if (error instanceof ProblemError) return false;
    throw error;
  }
}

/**
 * Throws a ProblemError unless the problem's checker rejects some wrong output. This must hold
 * before its word is taken that an output agrees with a different expected.txt.
 */
export async function checkChecker(
  workspace: string,
  problem: Problem,
  cases: Iterable<Case>,
): Promise<void> {
  const { compare, checkerFile = "in compare" } = problem;
  if (typeof compare !== "function") return;
  const controls = new CheckerControls(compare, `the checker ${escaped(checkerFile)}`);
  let tried = 0;
  for (const given of candidates(workspace, problem, cases)) {
    await runCase(given, controls);
    if (hasPassed(controls) || ++tried === MOST_CASES) break;
  }
  controls.check();
}
