import { relative } from "node:path";
import {
  checkTrusted,
  mentionsStackgrid,
  PROBLEM_NAME,
  problemFiles,
} from "../loader/problem_files.ts";
import { type Catalogue, catalogueOf, unknownProblem } from "../machine/catalogue.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";

/**
 * The shipped problems and a workspace's own. Of two with one name the user's wins, so that
 * shipping a new problem breaks nobody. If the user has `named` the workspace, its problem files
 * are run whoever owns them.
 */
export function catalogueFor(call: Invocation, named?: string): Catalogue {
  const workspace = named ?? call.workspace ?? process.cwd();
  const { names: shippedNames, load: loadShipped } = catalogueOf(call.shipped);
  const files = problemFiles(workspace);
  const ownFiles = (name: string): string[] => {
    const all = files.get(name) ?? [];
    const plainlyOurs = all.filter(mentionsStackgrid);
    return plainlyOurs.length > 0 || shippedNames.includes(name) ? plainlyOurs : all;
  };

  async function load(name: string): Promise<Problem> {
    const paths = ownFiles(name);
    if (paths.length === 0) return loadShipped(name);
    if (paths.length > 1) {
      const both = paths.map((path) => escaped(relative(".", path))).join(" and ");
      throw new ProblemError(`${both} define the same problem; keep one`);
    }
    if (named === undefined) checkTrusted(workspace, paths[0]);
    const [{ loadProblem }, api] = await Promise.all([
      import("../loader/load_problem.ts"),
      import("../mod.ts"),
    ]);
    return loadProblem(name, paths[0], api);
  }
  return { names: [...new Set([...shippedNames, ...files.keys()])].sort(), load };
}

export async function findProblem(call: Invocation, name: string): Promise<Problem> {
  const { names, load } = catalogueFor(call);
  if (!names.includes(name)) {
    const add = PROBLEM_NAME.test(name) ? `\nTo add it: ${call.hint("new-problem", name)}` : "";
    throw new UsageError(unknownProblem(name, names) + add);
  }
  return load(name);
}
