// Where `stress` looks for tests that exist already, and where it keeps a failing one.
import { readFileSync } from "node:fs";
import { loadCase } from "../cases/case.ts";
import { checkFree, takenNames } from "../cases/case_names.ts";
import { createCases, checkNewCase } from "../cases/create_cases.ts";
import { caseTests, dataTest } from "../judge/test.ts";
import { VERDICT_NAMES } from "../judge/verdict.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { type CommandLine, isFile } from "../programs/command_line.ts";
import { failurePath, readTest, type StoredTest, storedTests } from "../stress/stored_tests.ts";
import type { Findings } from "../stress/stress.ts";
import type { JudgeData } from "../testdata/judge_data.ts";
import { sourceOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import { openInput, readWhole, warn, warnOfLeftOut } from "./terminal.ts";
import { casePath, corporaOf } from "./workspace.ts";

export function readGivenFile(call: Invocation, problem: Problem, path: string): StoredTest {
  const given = openInput(path);
  const test = readTest(problem, sourceOf(readWhole(given)), {
    file: given.file,
    warn,
    others: call.shipped,
  });
  if (test.datasets.length === 0)
    throw new UsageError(`${escaped(given.file)} holds no dataset to start from`);
  return { kind: "file", name: given.file, read: () => test };
}

/** The input on which a program failed last time, if there was one. */
export function lastFailure(problem: Problem, command: CommandLine): StoredTest[] {
  const file = failurePath(problem, command.text);
  const tests = isFile(file) ? [{ name: "the last failure", file, input: readFileSync(file) }] : [];
  return storedTests(problem, "last", tests, warn);
}

export function storedData(problem: Problem, data?: JudgeData): StoredTest[] {
  warnOfLeftOut(data?.leftOut ?? []);
  return storedTests(problem, "data", data?.tests.map(dataTest) ?? [], warn);
}

export function storedCases(
  call: Invocation,
  problem: Problem,
  withExtreme: boolean,
): StoredTest[] {
  return storedTests(
    problem,
    "case",
    caseTests(corporaOf(call, problem), problem, withExtreme),
    warn,
  );
}

/** Makes a failing input a case, and returns a sentence that says so. */
export async function saveFailure(
  workspace: string,
  problem: Problem,
  name: string,
  { failure, diagnosis }: Findings,
): Promise<string | undefined> {
  if (!failure) return undefined;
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
      : `Found by stress: ${VERDICT_NAMES[failure.verdict]}`;
  const ready = await checkNewCase(problem, { name, settings: { why }, files: () => ({ input }) });
  if ("kind" in ready) throw new UsageError(ready.message);
  await createCases(workspace, problem, [ready]);
  return `Saved as ${path}.`;
}
