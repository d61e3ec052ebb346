// Where `stress` looks for tests that exist already, and where it keeps a failing one.
import { loadCase } from "../cases/case.ts";
import { checkFree, checkName, takenNames } from "../cases/case_names.ts";
import { checkNewCase, createCases } from "../cases/create_cases.ts";
import { caseTests, dataTest } from "../judge/test.ts";
import type { Jury } from "../judge/jury.ts";
import { VERDICT_NAMES } from "../judge/verdict.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkSize, findShape } from "../machine/recipe.ts";
import type { InputGenerator } from "../stress/generator.ts";
import { lastFailure } from "../stress/last_failure.ts";
import { readTest, type StoredTest, storedTests } from "../stress/stored_tests.ts";
import type { Findings } from "../stress/stress.ts";
import type { JudgeData } from "../testdata/judge_data.ts";
import { encode } from "../text/encoding.ts";
import { contentOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import type { JudgingFlags } from "./jury.ts";
import { openInput, readWhole, warn, warnOfLeftOut } from "./terminal.ts";
import { casePath, corporaOf, workspaceToWrite } from "./workspace.ts";

export function readGivenFile(call: Invocation, problem: Problem, path: string): StoredTest {
  const given = openInput(path);
  const test = readTest(problem, contentOf(readWhole(given)), {
    file: given.file,
    warn,
    others: call.shipped,
  });
  if (test.datasets.length === 0)
    throw new UsageError(`${escaped(given.file)} holds no dataset to start from`);
  return { kind: "file", name: given.file, read: () => test };
}

interface StressFlags extends JudgingFlags {
  seed?: number;
  shape?: string;
  size?: number;
}

/** The tests to try before any is drawn, in order. */
export function testsToTryFirst(
  call: Invocation,
  problem: Problem,
  flags: StressFlags,
  data?: JudgeData,
  generator?: InputGenerator,
): StoredTest[] {
  const { command = "", seed, shape, size, extreme = false } = flags;
  warnOfLeftOut(data?.leftOut ?? []);
  const fromData = storedTests(problem, "data", data?.tests.map(dataTest) ?? [], warn);
  if (shape || size !== undefined) return fromData;

  // A seed has to give the same report every time.
  const last = seed === undefined ? lastFailure(problem, command.trim(), generator, warn) : [];
  const cases = problem.hasNoFormat ? [] : caseTests(corporaOf(call, problem), problem, extreme);
  return [...last, ...fromData, ...storedTests(problem, "case", cases, warn)];
}

/** For `stress mine.cpp brute.py gen.py`. A problem's name has no dot and no slash. */
export function adviseOnFlags({ hint }: Invocation, operands: string[]): string | undefined {
  if (!/[./\\]/.test(operands.at(0) ?? "") && operands.length !== 4) return undefined;
  const [mine, brute = "BRUTE", gen = "GENERATOR"] = operands.slice(-3);
  const args = [...operands.slice(0, -3), "-c", mine, "--brute", brute, "--gen", gen];
  return escaped(`programs are named by flags, as in: ${hint("stress", ...args)}`);
}

/** Refuses flags that cannot be followed, before any time goes into the search. */
export function checkStressFlags(
  call: Invocation,
  problem: Problem,
  { gen, save, shape, size }: StressFlags & { gen?: string; save?: string },
): void {
  if (problem.hasNoFormat) {
    if (!gen) throw new UsageError("PROBLEM is missing; it may be left out only with --gen");
    if (save || shape || size !== undefined)
      throw new UsageError("--save, --shape and --size need a PROBLEM");
  }
  if (shape) findShape(problem, shape);
  if (size !== undefined) checkSize(problem, size, "--", "contest");
  if (!save) return;
  checkName(save);
  workspaceToWrite(call);
  if (problem.hasNoReference)
    throw new UsageError(
      `--save needs answers, and ${problem.name} has neither solution nor answer`,
    );
}

/** Makes a failing input a case, and returns a sentence that says so. */
export async function saveFailure(
  call: Invocation,
  problem: Problem,
  { isBrute }: Jury,
  name: string,
  { failure, diagnosis }: Findings,
  submission?: string,
): Promise<string | undefined> {
  if (!failure) return undefined;
  const workspace = workspaceToWrite(call);
  const { input } = failure.test;
  const taken = takenNames(workspace, problem);
  const path = casePath(workspace, problem, name);
  if (
    taken.get(name.toLowerCase()) === name &&
    input.equals(loadCase(workspace, problem, name).input)
  )
    return `It is saved as ${path} already.`;
  checkFree(problem, name, taken);
  const why =
    diagnosis?.fitsAll && diagnosis.mistakes.length === 1
      ? `Catches a program that ${diagnosis.mistakes[0].says}`
      : `Found by stress: ${VERDICT_NAMES[failure.verdict]}${submission ? ` of ${submission}` : ""}`;
  // The case is run by the problem's own reference, which has to agree with the brute force.
  const expected = isBrute && failure.answeredBy ? encode(failure.expected) : undefined;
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
  return `Saved as ${path}.`;
}
