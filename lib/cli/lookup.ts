// From what the user typed, and where they are, to what a verb works on.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { CASES, findWorkspace, isInstalledCopy } from "../cases/workspace.ts";
import type { Problem } from "../machine/problem.ts";
import { findProblem, unknownProblem } from "../problems/find.ts";
import { escaped } from "../text/visible.ts";
import { UsageError } from "./exit.ts";
import type { Invocation } from "./invocation.ts";

export function problemNamed(name: string): Problem {
  const problem = findProblem(name);
  if (!problem) throw new UsageError(unknownProblem(name));
  return problem;
}

/** The user's own workspace if there is one, else the shipped corpus. */
export function workspaceToRead({ home }: Invocation): string {
  return findWorkspace(process.cwd()) ?? home;
}

/** The user's own workspace, which starts here if there is none yet. */
export function workspaceToWrite({ home }: Invocation): string {
  const workspace = findWorkspace(process.cwd()) ?? process.cwd();
  if (!isInstalledCopy(workspace, home)) return workspace;
  throw new UsageError("this folder is inside the installed package; work in a folder of your own");
}

/** A case's folder as the user would type it from here. */
export function casePath(workspace: string, problem: Problem, name: string): string {
  return escaped(relative(".", join(workspace, CASES, problem.name, name)));
}

/** For a path that exists in a corpus, the PROBLEM/NAME or PROBLEM that it is in, or "" for all. */
export function idOfPath(workspace: string, path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const [top, ...below] = relative(workspace, path).split(sep);
  return top === "" || top === CASES ? below.slice(0, 2).join("/") : undefined;
}
