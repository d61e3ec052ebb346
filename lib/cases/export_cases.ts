import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { catalogueOf } from "../machine/catalogue.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Outputs, Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { solve } from "../machine/solve.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import { findConvention } from "../programs/checker.ts";
import { CannotRun } from "../programs/command_line.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { namesIn } from "../system/files.ts";
import { checkInterrupt } from "../system/interrupt.ts";
import { copyNewFiles, type Layout, testPaths } from "../testdata/export_files.ts";
import {
  type CheckerFile,
  findMissingParts,
  writeKattisPackage,
} from "../testdata/write_kattis_package.ts";
import { InputError } from "../text/input_error.ts";
import { Output } from "../text/output.ts";
import { contentOf, sourceOf, textIn } from "../text/source.ts";
import { type Case, caseId, caseNames, INPUT, loadCase } from "./case.ts";
import { checkCorpus } from "./check_corpus.ts";
import type { Fault } from "./faults.ts";

export interface Exported {
  /** How many tests the folder now has from the corpus. */
  tests: number;
  /** The cases that a package shows to the contestants. */
  samples: string[];
  /** How many of the files were there already. */
  unchanged: number;
  /** Each case that was left out, and why. */
  leftOut: [string, string][];
  /** True if a case was left out because it fails run-all. */
  hasFailures: boolean;
  /** What a package needs and does not have. */
  lacking: string[];
}

/** The first fault of each case that fails run-all. Having no entry yet does not count. */
async function findFaults(workspace: string, problem: Problem): Promise<Map<string, Fault>> {
  const found = new Map<string, Fault>();
  const results = await checkCorpus(workspace, catalogueOf([problem]), [problem.name], false);
  for (const { id, faults } of results) {
    const fault = faults.find(({ kind }) => kind !== "no-snapshot");
    if (!fault) continue;
    if (!id.startsWith(`${problem.name}/`)) throw new UsageError(fault.message);
    found.set(id, fault);
  }
  return found;
}

/** A case that `stress` saved has its submission's name at its end, which says nothing of the case. */
function isSample({ name, settings }: Case): boolean {
  const isHunted = /^(Found by stress|Catches a program)/.test(settings.why ?? "");
  return (isHunted ? /^sample/i : /sample/i).test(name);
}

async function writeAnswer(problem: Problem, input: string, path: string): Promise<void> {
  writeFileSync(path, "", { flag: "wx" });
  const output = new Output((bytes) => appendFileSync(path, bytes));
  await solve(problem, readInput(problem, sourceOf(input)), output);
  output.flush();
}

/** The problem's checker program, if it has one. It is run on a test to learn its convention. */
async function identifyChecker(
  { checkerFile: path }: Problem,
  test: Outputs,
): Promise<CheckerFile | undefined> {
  if (path === undefined) return undefined;
  const program = new JuryProgram("checker", resolve(path), path);
  return { path, convention: await findConvention(program, test) };
}

/** What a source takes from other files can only be guessed, so each program's copy is run on a test. */
async function findBrokenCopies(stage: string, test: Outputs): Promise<string[]> {
  const broken: string[] = [];
  for (const folder of ["submissions/accepted", "output_validators"]) {
    const name = namesIn(join(stage, folder)).at(0);
    if (!name) continue;
    const program = new JuryProgram("copy", join(stage, folder, name), `${folder}/${name}`);
    try {
      if (folder === "output_validators") await findConvention(program, test);
      else await program.outputFor(textIn(test.input));
    } catch (error) {
      if (!(error instanceof ProblemError || error instanceof CannotRun)) throw error;
      const why = error.message
        .split("\n", 2)
        .join("")
        .replaceAll(stage + sep, "");
      broken.push(`a program that works by itself: ${why}`);
    }
  }
  return broken;
}

/** Writes an input and an answer for each case that a judge could use: all of them, or nothing. */
export async function exportCases(
  workspace: string,
  problem: Problem,
  folder: string,
  layout: Layout | undefined,
  interrupt: AbortSignal,
): Promise<Exported> {
  const faults = await findFaults(workspace, problem);
  const exported: Exported = {
    tests: 0,
    samples: [],
    unchanged: 0,
    leftOut: [],
    hasFailures: false,
    lacking: [],
  };
  // All is written aside first, so that it can be compared with what the folder has.
  const stage = mkdtempSync(join(tmpdir(), "stackgrid-export-"));
  let first: Outputs | undefined;
  try {
    for (const name of caseNames(workspace, problem)) {
      await checkInterrupt(interrupt);
      const fault = faults.get(caseId(problem, name));
      if (fault) {
        exported.hasFailures = true;
        exported.leftOut.push([name, `it fails run-all: ${fault.message.split("\n")[0]}`]);
        continue;
      }
      const given = loadCase(workspace, problem, name);
      const strict = toStrictInput(problem, given.input, INPUT);
      if (strict instanceof InputError) {
        exported.leftOut.push([name, `it is outside the statement: ${strict.message}`]);
        continue;
      }
      const { input, answer } = testPaths(name, isSample(given), layout);
      mkdirSync(dirname(join(stage, input)), { recursive: true });
      writeFileSync(join(stage, input), strict.text, { flag: "wx" });
      await writeAnswer(problem, strict.text, join(stage, answer));
      if (layout === "kattis" && !first) {
        const right = contentOf(readFileSync(join(stage, answer)));
        first = { input: contentOf(strict.text), datasets: () => [], answer: right, output: right };
      }
      if (layout === "kattis" && isSample(given)) exported.samples.push(name);
      exported.tests++;
    }
    if (first)
      exported.lacking = [
        ...writeKattisPackage(stage, problem, await identifyChecker(problem, first)),
        ...(await findBrokenCopies(stage, first)),
      ];
    await checkInterrupt(interrupt);
    exported.unchanged = copyNewFiles(stage, folder);
    if (first) exported.lacking.push(...findMissingParts(folder));
    return exported;
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
