// The operands and flags that only `stress` has.
import { checkName } from "../cases/case_names.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkSize, findShape } from "../machine/recipe.ts";
import { readTest, type StoredTest } from "../stress/stored_tests.ts";
import { contentOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import { openInput, readWhole, warn } from "./terminal.ts";
import { workspaceToWrite } from "./workspace.ts";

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
  { gen, save, shape, size }: { gen?: string; save?: string; shape?: string; size?: number },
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
