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

/** The user's own workspace. If there is none yet, it is to be started in the current folder. */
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

/** The workspaces that may hold a problem's cases: the user's and, for a shipped problem, the package's. */
export function corporaOf(call: Invocation, problem: Problem): string[] {
  const shipped = call.shipped.includes(problem) ? call.home : undefined;
  return [...new Set([call.workspace, shipped])].filter((each) => each !== undefined);
}

/** The workspace that `run-all` checks: the one that --dir names, or the one that the user is in. */
export function workspaceToCheck(
  call: Invocation,
  dir: string | undefined,
  update: boolean,
): string {
  if (dir !== undefined) {
    // --dir may name the folder that holds cases/, or cases/ itself.
    const named = resolve(dir);
    const workspace = basename(named) === CASES && !hasCases(named) ? dirname(named) : named;
    if (!hasCases(workspace))
      throw new UsageError(`--dir ${escaped(dir)}: there is no ${CASES}/ folder in it`);
    if (update && isInstalledCopy(workspace, call.home))
      throw new UsageError("--dir is inside the installed package");
    return workspace;
  }
  if (call.workspace !== undefined) return update ? workspaceToWrite(call) : call.workspace;
  // Whoever starts a checkout's own scripts/run-all.mjs from elsewhere means that checkout's corpus.
  const isScript = call.argv(call.verb).at(-1)?.endsWith(".mjs");
  if (isScript && !update && !isInstalledCopy(call.home, call.home)) {
    warn(`Checking the corpus in ${escaped(call.home)}, since there is no cases/ here or above.`);
    return call.home;
  }
  throw new UsageError(
    [
      "there is no cases/ folder here or above. If your corpus is elsewhere, name it with --dir.",
      `To start one: ${call.hint("new-case", "PROBLEM", "NAME", "FILE")}`,
      `To check the shipped cases: ${call.hint("run-all", "--dir", relative(".", call.home))}`,
    ].join("\n"),
  );
}

/** Turns operands that are paths into ids. The path of the whole corpus means no filter at all. */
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
