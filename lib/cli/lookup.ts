// From what the user typed, and where they are, to what a verb works on.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { CASES, findWorkspace, isInstalledCopy } from "../cases/workspace.ts";
import { PROBLEM_NAME } from "../loader/problem_files.ts";
import { type Catalogue, unknownProblem } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { escaped } from "../text/visible.ts";
import { catalogueIn } from "./catalogue.ts";
import type { Invocation } from "./invocation.ts";

export function catalogueFor(call: Invocation): Catalogue {
  return catalogueIn(ownWorkspace(call) ?? process.cwd(), call.shipped);
}

export async function problemNamed(call: Invocation, name: string): Promise<Problem> {
  const { names, load } = catalogueFor(call);
  if (!names.includes(name)) {
    const add = PROBLEM_NAME.test(name) ? `\nTo add it: ${call.hint("new-problem", name)}` : "";
    throw new UsageError(unknownProblem(name, names) + add);
  }
  return load(name);
}

/** The workspace that the current folder is in, if it is in one. */
export function ownWorkspace({ shipped }: Invocation): string | undefined {
  return findWorkspace(
    process.cwd(),
    shipped.map(({ name }) => name),
  );
}

/** The user's own workspace if there is one, else the shipped corpus. */
export function workspaceToRead(call: Invocation): string {
  return ownWorkspace(call) ?? call.home;
}

/** The user's own workspace, which starts here if there is none yet. */
export function workspaceToWrite(call: Invocation): string {
  const workspace = ownWorkspace(call) ?? process.cwd();
  if (!isInstalledCopy(workspace, call.home)) return workspace;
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

/** The user's corpus and then the shipped one, which is only for the shipped problem of that name. */
export function corporaOf(call: Invocation, problem: Problem): string[] {
  const shipped = call.shipped.includes(problem) ? call.home : undefined;
  return [...new Set([ownWorkspace(call), shipped])].filter((each) => each !== undefined);
}
