// Writes a corpus as judge data: an input file and an answer file for each case.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { catalogueOf } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput, readInput } from "../machine/read_input.ts";
import { solve } from "../machine/solve.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { checkInterrupt } from "../system/interrupt.ts";
import type { ProblemSource } from "../testdata/bundle_validator.ts";
import { copyExport, type Layout, testPaths } from "../testdata/export_files.ts";
import type { Draft } from "../testdata/write_kattis_package.ts";
import { InputError } from "../text/input_error.ts";
import { Output } from "../text/output.ts";
import { sourceOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { type Case, caseId, caseNames, INPUT, isSample, loadCase, SETTINGS } from "./case.ts";
import { checkCorpus } from "./check_corpus.ts";

export interface ExportOptions {
  folder: string;
  layout?: Layout;
  source: ProblemSource;
  interrupt: AbortSignal;
}

export interface Exported {
  /** False if a case could not be used, if there was none, or if the package lacks its checker. */
  isWhole: boolean;
  /** How many tests the folder now has from the corpus. */
  tests: number;
  /** How many of the files were there already, and the names of those that were brought up to date. */
  unchanged: number;
  updated: string[];
  /** The cases that no judge would use, by name, each with the reason. */
  leftOut: Map<string, string>;
  /** The cases that should have been exported but cannot be used, in the same form. */
  unusable: Map<string, string>;
  /** Every test that the package shows to contestants, including those that it had before. */
  samples: string[];
  /** What the package needs and does not have. */
  lacking: string[];
}

/** The cases that fail run-all, by name. No snapshot entry vouches for their answers. */
async function findFailures(workspace: string, problem: Problem): Promise<Map<string, string>> {
  const failures = new Map<string, string>();
  const prefix = caseId(problem, "");
  const results = await checkCorpus(workspace, catalogueOf([problem]), [problem.name], false);
  for (const { id, faults } of results) {
    const message = faults.at(0)?.message;
    if (message === undefined) continue;
    if (!id.startsWith(prefix)) throw new UsageError(message);
    failures.set(id.slice(prefix.length), `it fails run-all: ${message.split("\n")[0]}`);
  }
  return failures;
}

/** Why an input cannot be read even with no regard to the contest's bounds, if so. */
function refusalOf({ problem, input }: Case): string | undefined {
  try {
    checkInput(problem, sourceOf(input), { file: INPUT });
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Export removes no file, so a secret test that an earlier export published would stay public. */
function checkNotPublished(given: Case, folder: string): void {
  const published = Object.values(testPaths(given.name, true, "kattis"))
    .map((name) => join(folder, name))
    .filter((path) => whatIsAt(path) !== "nothing");
  if (isSample(given) || published.length === 0) return;
  throw new UsageError(
    escaped(
      `the case ${given.name} is secret, but the package shows it to contestants, so nothing was written. Delete ${published.join(" and ")}, or put "sample": true in the case's ${SETTINGS}`,
    ),
  );
}

async function writeTest(
  problem: Problem,
  text: string,
  { input, answer }: Draft["tests"][number],
): Promise<void> {
  mkdirSync(dirname(input), { recursive: true });
  writeFileSync(input, text, { flag: "wx" });
  writeFileSync(answer, "", { flag: "wx" });
  const output = new Output((bytes) => appendFileSync(answer, bytes));
  await solve(problem, readInput(problem, sourceOf(text)), output);
  output.flush();
}

export async function exportCases(
  workspace: string,
  problem: Problem,
  { folder, layout, source, interrupt }: ExportOptions,
): Promise<Exported> {
  const unusable = await findFailures(workspace, problem);
  const leftOut = new Map<string, string>();
  // Everything is written to a temporary folder first, to be compared with what `folder` holds.
  const root = mkdtempSync(join(tmpdir(), "stackgrid-export-"));
  const tests: Draft["tests"] = [];
  try {
    for (const name of caseNames(workspace, problem).filter((each) => !unusable.has(each))) {
      await checkInterrupt(interrupt);
      const given = loadCase(workspace, problem, name);
      const strict = toStrictInput(problem, given.input, INPUT);
      if (given.settings.error) leftOut.set(name, 'it is marked "error"');
      else if (strict instanceof InputError) {
        const refusal = refusalOf(given);
        if (refusal) unusable.set(name, refusal);
        else leftOut.set(name, `it is outside the contest's bounds: ${strict.message}`);
      } else {
        if (layout === "kattis") checkNotPublished(given, folder);
        const { input, answer } = testPaths(name, isSample(given), layout);
        const test = { input: join(root, input), answer: join(root, answer) };
        await writeTest(problem, strict.text, test);
        tests.push(test);
      }
    }

    const isPackage = layout === "kattis" && tests.length > 0;
    const kattis = isPackage ? await import("../testdata/write_kattis_package.ts") : undefined;
    const written = await kattis?.writeKattisPackage({ root, problem, source, tests }, folder);
    await checkInterrupt(interrupt);
    const copied = copyExport(root, folder);
    const sampleFiles = isPackage ? namesIn(join(folder, "data", "sample")) : [];
    return {
      isWhole: tests.length > 0 && unusable.size === 0 && !written?.lacksChecker,
      tests: tests.length,
      ...copied,
      leftOut,
      unusable,
      samples: sampleFiles.filter((file) => file.endsWith(".in")).map((file) => file.slice(0, -3)),
      lacking: [...(written?.lacking ?? []), ...(kattis?.findMissingParts(folder) ?? [])],
    };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
