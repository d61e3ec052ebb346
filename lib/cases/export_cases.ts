import { closeSync, mkdirSync, openSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { catalogueOf } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { solve } from "../machine/solve.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import { whatIsAt } from "../system/files.ts";
import { checkInterrupt } from "../system/interrupt.ts";
import { ifPossible } from "../system/system_error.ts";
import { InputError } from "../text/input_error.ts";
import { Output } from "../text/output.ts";
import { sourceOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { caseId, caseNames, INPUT, loadCase } from "./case.ts";
import { checkCorpus } from "./check_corpus.ts";

export interface Exported {
  written: number;
  /** Each case that was left out, and why. */
  leftOut: [string, string][];
  /** True if that is because some case fails. */
  hasFailures: boolean;
}

/** Writes NAME.in and NAME.ans for each case that a judge could use: all of them, or nothing. */
export async function exportCases(
  workspace: string,
  problem: Problem,
  folder: string,
  interrupt: AbortSignal,
): Promise<Exported> {
  const results = await checkCorpus(workspace, catalogueOf([problem]), [problem.name], false);
  const faults = new Map(
    results.map(({ id, faults }) => [id, faults.find(({ kind }) => kind !== "no-snapshot")]),
  );
  const whole = results.find(
    ({ id, status }) => status === "failed" && !id.startsWith(`${problem.name}/`),
  );
  if (whole) throw new UsageError(whole.faults[0].message);

  const exported: Exported = { written: 0, leftOut: [], hasFailures: false };
  const files: string[] = [];
  const create = async (
    name: string,
    write: (output: Output) => Promise<void> | void,
  ): Promise<void> => {
    const path = join(folder, name);
    if (whatIsAt(path) !== "nothing")
      throw new UsageError(
        `${escaped(path)} exists already, so nothing was written; choose another folder`,
      );
    const descriptor = openSync(path, "wx");
    files.push(path);
    try {
      const output = new Output((bytes) => writeFileSync(descriptor, bytes));
      await write(output);
      output.flush();
    } finally {
      closeSync(descriptor);
    }
  };

  const madeFolder = mkdirSync(folder, { recursive: true });
  try {
    for (const name of caseNames(workspace, problem)) {
      await checkInterrupt(interrupt);
      const fault = faults.get(caseId(problem, name));
      exported.hasFailures ||= fault !== undefined;
      const strict = fault
        ? undefined
        : toStrictInput(problem, loadCase(workspace, problem, name).input, INPUT);
      if (!strict)
        exported.leftOut.push([name, `it fails run-all: ${fault?.message.split("\n")[0] ?? ""}`]);
      else if (strict instanceof InputError)
        exported.leftOut.push([name, `it is outside the statement: ${strict.message}`]);
      else {
        await create(`${name}.in`, (output) => void output.text(strict.text));
        await create(`${name}.ans`, (output) =>
          solve(problem, readInput(problem, sourceOf(strict.text)), output),
        );
        exported.written++;
      }
    }
    await checkInterrupt(interrupt);
  } catch (error) {
    for (const path of files) rmSync(path);
    if (madeFolder) ifPossible(() => rmdirSync(folder));
    throw error;
  }
  return exported;
}
