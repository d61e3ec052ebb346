// The last failure of a program is kept: for a debugger, and to be tried first next time.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../machine/problem.ts";
import { cacheFolder, prune } from "../programs/cache.ts";
import { digestOf } from "../system/digest.ts";
import { isFile, readIfFile, replaceFile } from "../system/files.ts";
import type { InputGenerator } from "./generator.ts";
import type { TextDataset } from "./searchable.ts";
import { type StoredTest, storedTests } from "./stored_tests.ts";
import type { StressTest } from "./test.ts";

function pathOf(problem: Problem, command: string, ending: string): string {
  const hash = digestOf(`${process.cwd()}\0${command}`);
  return join(cacheFolder("failures"), `${problem.name}-${hash.slice(0, 6)}${ending}`);
}

/** Keeps a failing input, and returns its file. With no format, the input as it was found gets one too. */
export function keepFailure(
  problem: Problem,
  command: string,
  { input }: StressTest,
  found?: StressTest,
): { file: string; foundFile?: string } {
  const write = (ending: string, content: string | Buffer): string => {
    const path = pathOf(problem, command, ending);
    replaceFile(path, (draft) => writeFileSync(draft, content));
    return path;
  };
  const file = write(".txt", input);
  prune(dirname(file));
  if (!problem.hasNoFormat || !found) return { file };
  write(".seed", (found.datasets[0] as TextDataset).choices?.[0].toString() ?? "");
  const foundFile = write("-found.txt", found.input);
  return found.input.equals(input) ? { file } : { file, foundFile };
}

/** The input on which this program failed last time, if that is known to be of the same problem. */
export function lastFailure(
  problem: Problem,
  command: string,
  generator: InputGenerator | undefined,
  warn: (warning: string) => void,
): StoredTest[] {
  const name = "the last failure";
  const file = pathOf(problem, command, problem.hasNoFormat ? "-found.txt" : ".txt");
  if (!isFile(file)) return [];
  const input = readFileSync(file);
  if (!problem.hasNoFormat) return storedTests(problem, "last", [{ name, file, input }], warn);

  // The next problem may use the same file names, so the generator has to print it still. It is the
  // input as it was found, since a shrunk one may break a rule that the generator keeps by luck.
  const seed = Number(readIfFile(pathOf(problem, command, ".seed"))?.toString());
  if (!generator || !seed) return [];
  const read = async (): Promise<StressTest | undefined> => {
    const test = await generator.test(problem, [BigInt(seed)]);
    return test.input.equals(input) ? test : undefined;
  };
  return [{ kind: "last", name, read }];
}
