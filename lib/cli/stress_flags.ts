// The operands and flags that only `stress` has.
import { checkName } from "../cases/case_names.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkSize, findShape } from "../machine/recipe.ts";
import { languageOf } from "../programs/languages.ts";
import { type Searchable, searchable } from "../stress/searchable.ts";
import { readTest, type StoredTest } from "../stress/stored_tests.ts";
import { isFile } from "../system/files.ts";
import { contentOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { catalogueFor, findProblem } from "./catalogue.ts";
import { flag, type Values } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { JUDGING_FLAGS } from "./judging.ts";
import { openInput, readWhole, warn } from "./terminal.ts";
import { workspaceToWrite } from "./workspace.ts";

export const STRESS_FLAGS = {
  ...JUDGING_FLAGS,
  brute: flag.text("--brute PROGRAM", "gives the right answers; it may be slow"),
  gen: flag.text(
    "--gen PROGRAM",
    "makes one input; gets a seed as its last argument, or at {seed}",
  ),
  shape: flag.text("--shape NAME", "draw only this kind of input"),
  size: flag.integer("--size N", "draw only at this size", 0),
  seed: flag.seed("repeat an earlier run (default: a new seed)"),
  seconds: flag.seconds("--seconds N", "how long to search (default 10)"),
  save: flag.text("--save NAME", "keep the failing input as a case; for a folder, a prefix"),
};

export type StressFlags = Values<typeof STRESS_FLAGS>;

/** A problem's name has no dot and no slash. */
const PATH = /[./\\]|^-$/;

/** Suggests the right command for one such as `stress mine.cpp brute.py gen.py`, which has no flags. */
export function adviseOnFlags({ hint }: Invocation, operands: string[]): string | undefined {
  const [first = ""] = operands;
  const arePrograms = PATH.test(first) && (operands.length > 1 || languageOf(first) !== undefined);
  if (!arePrograms && operands.length !== 4) return undefined;
  const [mine, brute = "BRUTE", gen = "GENERATOR"] = operands.slice(-3);
  const args = [...operands.slice(0, -3), "-c", mine, "--brute", brute, "--gen", gen];
  return escaped(`programs are named by flags, as in: ${hint("stress", ...args)}`);
}

function readGivenFile(call: Invocation, problem: Problem | undefined, path: string): StoredTest {
  const given = openInput(path);
  const test = readTest(problem, contentOf(readWhole(given)), {
    file: given.file,
    warn,
    others: call.shipped,
  });
  if (problem && test.datasets.length === 0)
    throw new UsageError(`${escaped(given.file)} holds no dataset to start from`);
  return { kind: "file", name: given.file, size: test.input.length, read: () => test };
}

/** Refuses flags that cannot be followed, before any time goes into the search. */
function checkFlags(
  call: Invocation,
  problem: Problem | undefined,
  hasFile: boolean,
  { gen, brute, save, shape, size }: StressFlags,
): void {
  if (!problem) {
    if (!gen && !(hasFile && brute))
      throw new UsageError(
        "PROBLEM is missing; it may be left out only with --gen, or with FILE and --brute",
      );
    if (save || shape || size !== undefined)
      throw new UsageError("--save, --shape and --size need a PROBLEM");
    return;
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

/** The problem and the given file, either of which may be left out. */
export async function readOperands(
  call: Invocation,
  operands: string[],
  flags: StressFlags,
): Promise<{ problem?: Searchable; given?: StoredTest }> {
  const [first = ""] = operands;
  const isOnlyFile =
    operands.length === 1 &&
    (PATH.test(first) || (isFile(first) && !catalogueFor(call).names.includes(first)));
  const [name, path] = isOnlyFile ? [undefined, first] : [operands.at(0), operands.at(1)];
  const problem = name ? searchable(await findProblem(call, name)) : undefined;
  checkFlags(call, problem, path !== undefined, flags);
  return { problem, given: path === undefined ? undefined : readGivenFile(call, problem, path) };
}
