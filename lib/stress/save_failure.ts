import { loadCase } from "../cases/case.ts";
import { checkFree, takenNames } from "../cases/case_names.ts";
import { checkNewCase, createCases } from "../cases/create_cases.ts";
import { VERDICT_NAMES } from "../judge/verdict.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { encode } from "../text/encoding.ts";
import type { Failed } from "./outcome.ts";

/** Makes a failing input a case. False if it is that case already. */
export async function saveFailure(
  workspace: string,
  problem: Problem,
  name: string,
  { failure, diagnosis, submission: { jury } }: Failed,
  submission?: string,
): Promise<boolean> {
  const { input } = failure.test;
  const taken = takenNames(workspace, problem);
  if (
    taken.get(name.toLowerCase()) === name &&
    input.equals(loadCase(workspace, problem, name).input)
  )
    return false;
  checkFree(problem, name, taken);
  const why =
    diagnosis?.fitsAll && diagnosis.mistakes.length === 1
      ? `Catches a program that ${diagnosis.mistakes[0].says}`
      : `Found by stress: ${VERDICT_NAMES[failure.verdict]}${submission ? ` of ${submission}` : ""}`;
  // The case is run by the problem's own reference, which has to agree with the brute force.
  const expected = jury.brute && failure.answeredBy ? encode(failure.expected) : undefined;
  const ready = await checkNewCase(problem, {
    name,
    settings: { why },
    files: () => ({ input, expected }),
  });
  if ("kind" in ready)
    throw new UsageError(
      `not saved: ${ready.kind === "expected" ? `the brute force disagrees with the reference of ${problem.name}` : ready.message}`,
    );
  await createCases(workspace, problem, [ready]);
  return true;
}
