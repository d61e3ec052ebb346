// Writes the programs and settings of a Kattis package, and tries each program on its tests. The
// package is in the legacy format, which every version of Kattis's tools and of DOMjudge reads.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CheckerControls } from "../machine/checker_controls.ts";
import { groupedBy } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Outputs, Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { isProgramSource } from "../programs/build_command.ts";
import { checkerOf, findConvention } from "../programs/checker.ts";
import { CannotRun } from "../programs/command_line.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { digestOf } from "../system/digest.ts";
import { fileContent, filesBelow, namesIn } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { bundleValidator, type ProblemSource, type ValidatorKind } from "./bundle_validator.ts";
import { adaptChecker, copyProgram, withoutIncludePaths, writeScripts } from "./copy_program.ts";
import { sealed } from "./export_files.ts";
import { problemYaml } from "./problem_yaml.ts";

/** A package that is being written in a temporary folder, which has its tests already. */
export interface Draft {
  root: string;
  problem: Problem;
  source: ProblemSource;
  tests: { input: string; answer: string }[];
}

/** The names that the format allows for a file or a folder. */
const FILE_NAME = /^(\w[\w.-]{0,254}|\.timelimit|\.gitignore)$/;

/** A test, with its right answer as the output to check. */
function outputsOf({ problem }: Draft, test: Draft["tests"][number]): Outputs {
  const [input, answer] = [test.input, test.answer].map((path) =>
    fileContent(path, statSync(path).size),
  );
  return { input, answer, output: answer, datasets: () => [...readInput(problem, input())] };
}

function programAt({ root }: Draft, role: string, path: string): JuryProgram {
  return new JuryProgram(role, path, relative(root, path).replaceAll(sep, "/"));
}

/** Tries a copied program as a judge would run it, and returns the first lines of its fault, if any. */
async function faultIn({ root }: Draft, work: () => Promise<void>): Promise<string | undefined> {
  try {
    await withoutIncludePaths(work);
    return undefined;
  } catch (error) {
    if (!(error instanceof ProblemError || error instanceof CannotRun)) throw error;
    return error.message
      .split("\n", 2)
      .join(" ")
      .replaceAll(root + sep, "");
  }
}

/**
 * Bundles a validator into a folder, and tries it. The reference is left out of it, unless it works
 * only with the reference. If it works neither way, the folder is removed and the fault returned.
 */
async function writeBundle(
  draft: Draft,
  kind: ValidatorKind,
  folder: string,
  tryIt: (program: JuryProgram) => Promise<void>,
): Promise<string | undefined> {
  const file = join(folder, "validator.cjs");
  writeScripts(folder, 'exec node "$(dirname "$0")/validator.cjs" "$@"');
  let fault: string | undefined;
  for (const keepsAll of [false, true]) {
    // Each attempt has its own name, since a source file is read only once in a command.
    const attempt = keepsAll ? file : join(folder, "lean.cjs");
    const code = await bundleValidator(draft.problem, draft.source, kind, keepsAll);
    writeFileSync(attempt, sealed(code, "//"));
    fault = await faultIn(draft, () => tryIt(programAt(draft, "validator", attempt)));
    renameSync(attempt, file);
    if (fault === undefined) return undefined;
  }
  rmSync(folder, { recursive: true });
  return fault;
}

function writeInputValidator(draft: Draft): Promise<string | undefined> {
  const folder = join(draft.root, "input_validators", "format");
  return writeBundle(draft, "input", folder, async (program) => {
    for (const { input } of draft.tests) {
      const execution = await program.run({ path: input }, {});
      if (execution.exitCode !== 42) throw program.fault(execution);
    }
  });
}

/** Throws unless an output validator accepts every right answer, and rejects a wrong one. */
async function tryOutputValidator(draft: Draft, program: JuryProgram): Promise<void> {
  const controls = new CheckerControls(checkerOf(program, { convention: "kattis" }), program.title);
  for (const test of draft.tests) {
    const { verdict } = await controls.compare(outputsOf(draft, test));
    if (verdict !== "AC")
      throw new ProblemError(`${program.title} rejects ${escaped(basename(test.answer))}`);
  }
  controls.check();
}

/**
 * For when export cannot write an output validator. Returns `why`, unless the setter has added one
 * to the target folder. That one is then tried, and its fault is returned if it has any.
 */
async function faultOfAddedValidator(
  draft: Draft,
  target: string,
  why: string,
): Promise<string | undefined> {
  const folder = join(target, "output_validators");
  const added = namesIn(folder)
    .map((name) => join(folder, name))
    .find(isProgramSource);
  if (added === undefined) return why;
  const program = new JuryProgram("output validator", resolve(added), added);
  return faultIn(draft, () => tryOutputValidator(draft, program));
}

/** Writes the problem's checker as an output validator. If that fails, it leaves none and says why. */
async function writeOutputValidator(draft: Draft, target: string): Promise<string | undefined> {
  const { compare, checkerFile } = draft.problem;
  const into = join(draft.root, "output_validators");
  let copy = join(into, "checker");
  if (typeof compare !== "function") return undefined;
  if (checkerFile === undefined)
    return writeBundle(draft, "output", copy, (program) => tryOutputValidator(draft, program));

  const name = escaped(basename(checkerFile));
  if (!isProgramSource(checkerFile))
    return faultOfAddedValidator(draft, target, `${name} is not a source file`);
  const original = new JuryProgram("checker", resolve(checkerFile), checkerFile);
  if ((await findConvention(original, outputsOf(draft, draft.tests[0]))) === "kattis")
    copy = await copyProgram(checkerFile, into);
  else if (!(await adaptChecker(checkerFile, copy)))
    return faultOfAddedValidator(
      draft,
      target,
      `${name} takes testlib's arguments, and export adapts such a checker only in C, C++, Python or JavaScript`,
    );
  // Windows cannot run the scripts. The original has been tested with the corpus.
  else if (IS_WINDOWS) return undefined;
  const fault = await faultIn(draft, () =>
    tryOutputValidator(draft, programAt(draft, "checker's copy", copy)),
  );
  if (fault !== undefined) rmSync(into, { recursive: true });
  return fault;
}

/** Copies the reference as an accepted submission, and says why a judge could not run it, if so. */
async function writeReference(draft: Draft): Promise<string | undefined> {
  const { solutionFile } = draft.problem;
  if (!solutionFile || !isProgramSource(solutionFile)) return undefined;
  const copy = await copyProgram(solutionFile, join(draft.root, "submissions", "accepted"));
  if (/\.[cm]js$/.test(solutionFile))
    return escaped(`Kattis runs JavaScript only from a .js file, not ${basename(solutionFile)}`);
  return faultIn(draft, async () => {
    await programAt(draft, "copy", copy).outputFor(textIn(outputsOf(draft, draft.tests[0]).input));
  });
}

/**
 * Completes a draft, for the folder `target`. Returns each part that it could not write, with why,
 * and whether one of those is the output validator, without which the package cannot judge.
 */
export async function writeKattisPackage(
  draft: Draft,
  target: string,
): Promise<{ lacking: string[]; lacksChecker: boolean }> {
  const { root, problem, tests } = draft;
  const longest = tests.reduce((most, { answer }) => Math.max(most, statSync(answer).size), 0);
  const settings = await problemYaml(problem, longest, join(target, "problem.yaml"));
  writeFileSync(join(root, "problem.yaml"), settings);
  // The legacy problem.yaml has no key for a time limit. DOMjudge and BAPCtools read this file.
  if (problem.limits?.seconds)
    writeFileSync(join(root, ".timelimit"), `${problem.limits.seconds}\n`);

  const faults = {
    "an output validator": await writeOutputValidator(draft, target),
    "an input validator": await writeInputValidator(draft),
    "a reference that a judge can run": await writeReference(draft),
  };
  return {
    lacking: Object.entries(faults).flatMap(([part, why]) => (why ? `${part}: ${why}` : [])),
    lacksChecker: faults["an output validator"] !== undefined,
  };
}

/** What the format requires, and the package in this folder does not have. */
export function findMissingParts(root: string): string[] {
  const parts: [string, string[]][] = [
    ["a statement, in problem_statement/", ["problem_statement", "statement"]],
    ['a sample: put "sample": true in a case\'s case.json', ["data/sample"]],
    ["a secret test: every case is a sample", ["data/secret"]],
    ["an accepted submission, in submissions/accepted/", ["submissions/accepted"]],
  ];
  const files = ["data", "submissions", "output_validators"].flatMap((folder) =>
    namesIn(join(root, folder)).length > 0 ? filesBelow(join(root, folder)) : [],
  );
  const shown = (path: string): string => escaped(relative(root, path));
  const inputs = files.filter((path) => path.endsWith(".in"));
  const badName = files.find((path) =>
    [basename(path), basename(dirname(path))].some((name) => !FILE_NAME.test(name)),
  );
  return [
    ...parts
      .filter(([, folders]) => folders.every((folder) => namesIn(join(root, folder)).length === 0))
      .map(([part]) => part),
    ...(/^[a-z0-9]+$/.test(basename(resolve(root))) ? [] : ["a folder name of only a-z and 0-9"]),
    ...(badName ? [`file names of only ASCII letters, digits and _.-: ${shown(badName)}`] : []),
    ...[...groupedBy(inputs, (path) => digestOf(readFileSync(path))).values()]
      .filter(({ length }) => length > 1)
      .map((paths) => `distinct inputs: ${paths.map(shown).join(" and ")} are the same`),
  ];
}
