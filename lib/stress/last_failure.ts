import { readFileSync } from "node:fs";
import type { Problem } from "../machine/problem.ts";
import type { JuryProgram } from "../programs/jury_program.ts";
import { isFile, readIfFile } from "../system/files.ts";
import { generateTest } from "./generator.ts";
import { failurePath, type StoredTest, storedTests } from "./stored_tests.ts";
import type { StressTest } from "./test.ts";

/** The input on which this program failed last time, if that is known to be of the same problem. */
export function lastFailure(
  problem: Problem,
  command: string,
  generator: JuryProgram | undefined,
  warn: (warning: string) => void,
): StoredTest[] {
  const name = "the last failure";
  const file = failurePath(problem, command);
  if (!isFile(file)) return [];
  const input = readFileSync(file);
  if (!problem.hasNoFormat) return storedTests(problem, "last", [{ name, file, input }], warn);

  // The next problem may use the same file names, so the generator has to print it still.
  const seed = Number(readIfFile(`${file}.seed`)?.toString());
  if (!generator || !seed) return [];
  const read = async (): Promise<StressTest | undefined> => {
    const test = await generateTest(problem, generator, seed);
    return test.input.equals(input) ? test : undefined;
  };
  return [{ kind: "last", name, read }];
}
