import { lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { ProblemError } from "../machine/errors.ts";
import { namesIn } from "../system/files.ts";
import { isSystemError } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";

export const PROBLEMS = "problems";

/** No dot, so that NAME.snap is never one of Jest's own, which are named after a test file. */
export const PROBLEM_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u;
const ENDINGS = [".ts", ".mts", ".mjs", ".js"];

/** Tells a problem file from other files in problems/. One that cannot be read may be one. */
export function mentionsStackgrid(path: string): boolean {
  try {
    return /stackgrid|defineProblem/.test(readFileSync(path, "latin1"));
  } catch (error) {
    if (isSystemError(error)) return true;
    throw error;
  }
}

/** The files that may define each problem of a workspace, by its name. None of them is run. */
export function problemFiles(workspace: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  const folder = join(workspace, PROBLEMS);
  for (const file of namesIn(folder)) {
    const name = basename(file, extname(file));
    if (ENDINGS.includes(extname(file)) && PROBLEM_NAME.test(name))
      files.set(name, [...(files.get(name) ?? []), join(folder, file)]);
  }
  return files;
}

/**
 * Refuses a problem file that another user has put in a folder above the current one, such as /tmp.
 * Running the command in that very folder counts as trusting it.
 */
export function checkTrusted(workspace: string, path: string): void {
  const user = process.getuid?.();
  if (user === undefined || resolve(workspace) === process.cwd()) return;
  const owners = (each: string): number[] => [lstatSync(each).uid, statSync(each).uid];
  const foreign = [workspace, dirname(path), path].find((each) =>
    owners(each).some((owner) => owner !== user && owner !== 0),
  );
  if (foreign === undefined) return;
  throw new ProblemError(
    escaped(
      `${path} is code, and was not run because ${foreign} is another user's. If you trust it, run the command in ${workspace}.`,
    ),
  );
}
