// From what the user typed, and where they are, to the corpus that a verb works on.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { caseId, caseNames, INPUT, loadCase } from "../cases/case.ts";
import { CASES, hasCases, isInstalledCopy } from "../cases/workspace.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { sourceOf } from "../text/source.ts";
import { clipped, escaped, quoted } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import { type Input, warn } from "./terminal.ts";

/** The user's own workspace, which starts here if there is none yet. */
export function workspaceToWrite(call: Invocation): string {
  const workspace = call.workspace ?? process.cwd();
  if (!isInstalledCopy(workspace, call.home)) return workspace;
  throw new UsageError("this folder is inside the installed package; work in a folder of your own");
}

/** A case's folder as the user would type it from here. */
export function casePath(workspace: string, problem: Problem, name: string): string {
  return escaped(relative(".", join(workspace, CASES, problem.name, name)));
}

/** For a path that exists in a corpus, the PROBLEM/NAME or PROBLEM that it is in, or "" for all. */
function idOfPath(workspace: string, path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const [top, ...below] = relative(workspace, path).split(sep);
  return top === "" || top === CASES ? below.slice(0, 2).join("/") : undefined;
}

/** The user's corpus and then the shipped one, which is only for the shipped problem of that name. */
export function corporaOf(call: Invocation, problem: Problem): string[] {
  const shipped = call.shipped.includes(problem) ? call.home : undefined;
  return [...new Set([call.workspace, shipped])].filter((each) => each !== undefined);
}

/** The workspace that `run-all` checks: the one named, or the user's own, or the shipped one. */
export function workspaceToCheck(
  call: Invocation,
  dir: string | undefined,
  update: boolean,
): string {
  if (dir !== undefined) {
    // The folder that holds cases/, or cases/ itself.
    const named = resolve(dir);
    const workspace = basename(named) === CASES && !hasCases(named) ? dirname(named) : named;
    if (!hasCases(workspace))
      throw new UsageError(`--dir ${escaped(dir)}: there is no ${CASES}/ folder in it`);
    if (update && isInstalledCopy(workspace, call.home))
      throw new UsageError("--dir is inside the installed package");
    return workspace;
  }
  if (call.workspace !== undefined) return update ? workspaceToWrite(call) : call.workspace;
  const start = call.hint("new-case", "PROBLEM", "NAME", "FILE");
  if (update) throw new UsageError(`there is no cases/ folder here to update; start one: ${start}`);
  warn(
    "There is no cases/ folder here or above, so this is the shipped corpus. --dir names yours.",
  );
  return call.home;
}

/** A filter may be a path in the corpus. One that is all of it leaves no filter. */
export function filtersOf(workspace: string, operands: string[]): string[] {
  const ids = operands.map((operand) => idOfPath(workspace, operand));
  return ids.includes("") ? [] : ids.map((id, index) => id ?? operands[index]);
}

/** Opens the input of a case that is given by its name or its path. */
export function openCase(call: Invocation, problem: Problem, wanted: string): Input {
  const workspace = call.workspace ?? call.home;
  const names = caseNames(workspace, problem);
  const id = idOfPath(workspace, wanted) ?? wanted;
  const name = names.find((name) => name === wanted || caseId(problem, name) === id);
  if (name === undefined) {
    const known =
      names.length > 0
        ? `its cases are ${escaped(clipped(names.join(", "), 800))}`
        : "it has none here";
    throw new UsageError(`${problem.name} has no case ${quoted(wanted)}; ${known}`);
  }
  const { input } = loadCase(workspace, problem, name);
  return { file: `${CASES}/${caseId(problem, name)}/${INPUT}`, source: sourceOf(input) };
}
