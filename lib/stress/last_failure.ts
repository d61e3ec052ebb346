// The last failure of a program is kept: for a debugger, and to be tried first next time.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../machine/problem.ts";
import { cacheFolder, prune } from "../programs/cache.ts";
import { digestOf } from "../system/digest.ts";
import { isFile, readIfFile, replaceFile } from "../system/files.ts";
import { ifPossible } from "../system/system_error.ts";
import type { InputGenerator } from "./generator.ts";
import { type StoredTest, storedTests } from "./stored_tests.ts";
import type { StressTest } from "./test.ts";

/** `owner` is whose failure it is: a program as the user typed it. */
function pathOf(problem: Problem | undefined, owner: string, ending: string, bytes = 0): string {
  const hash = digestOf(`${process.cwd()}\0${owner}`);
  return join(
    cacheFolder("failures", bytes),
    `${problem?.name ?? "input"}-${hash.slice(0, 6)}${ending}`,
  );
}

/**
 * Saves an input and returns its path. If it cannot be written this returns nothing, so that the
 * report is still printed.
 */
export function keepInput(
  problem: Problem | undefined,
  owner: string,
  content: Buffer,
  ending = ".txt",
): string | undefined {
  return ifPossible(() => {
    const path = pathOf(problem, owner, ending, content.length);
    prune(dirname(path));
    replaceFile(path, (draft) => writeFileSync(draft, content));
    return path;
  });
}

/** Keeps a failing input. With no problem, the input as it was before shrinking gets a file too. */
export function keepFailure(
  problem: Problem | undefined,
  command: string,
  { input }: StressTest,
  found: StressTest,
): { file?: string; foundFile?: string } {
  const file = keepInput(problem, command, input);
  if (problem) return { file };
  const seed = found.generated?.seed.toString() ?? "";
  ifPossible(() => writeFileSync(pathOf(problem, command, ".seed"), seed));
  const foundFile = keepInput(problem, command, found.input, "-found.txt");
  return found.input.equals(input) ? { file } : { file, foundFile };
}

/** The input on which this program failed last time, if that is known to be of the same problem. */
export function lastFailure(
  problem: Problem | undefined,
  command: string,
  generator: InputGenerator | undefined,
): StoredTest[] {
  const name = "the last failure";
  const file = ifPossible(() => pathOf(problem, command, problem ? ".txt" : "-found.txt"));
  if (!file || !isFile(file)) return [];
  const input = readFileSync(file);
  // The problem file may have changed since, so a last failure that it now refuses is skipped
  // silently.
  const passOver = { onOutOfBounds: () => undefined, onUnusable: () => undefined };
  if (problem) return storedTests(problem, "last", [{ name, file, input }], passOver);

  // The user may have moved on to another problem with the same file names, so the input counts
  // only if the generator still prints it. The unshrunk input is used, since shrinking may have
  // broken a rule of the statement.
  const seed = Number(readIfFile(pathOf(problem, command, ".seed"))?.toString());
  if (!generator || !seed) return [];
  const read = async (): Promise<StressTest | undefined> => {
    const test = await generator.test(BigInt(seed));
    return test.input.equals(input) ? test : undefined;
  };
  return [{ kind: "last", name, read }];
}
