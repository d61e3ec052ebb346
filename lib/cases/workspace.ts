import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { isFolder } from "./files.ts";

export const CASES = "cases";
export const SNAPSHOTS = "__snapshots__";

/** Relative to a workspace: the folder that holds cases/ and __snapshots__/. */
export function snapshotPath(problem: string): string {
  return `${SNAPSHOTS}/${problem}.snap`;
}

function holdsKnownProblem(folder: string, known: readonly string[]): boolean {
  return known.some(
    (name) => isFolder(join(folder, CASES, name)) || existsSync(join(folder, snapshotPath(name))),
  );
}

/**
 * The workspace that a folder is in: itself, or the nearest above. "cases" is a common name, so
 * one that lies above counts only if it is plainly stackgrid's.
 */
export function findWorkspace(start: string, known: readonly string[]): string | undefined {
  const isSourceCode = existsSync(join(start, CASES, "schema.json"));
  if (isFolder(join(start, CASES)) && !isSourceCode) return start;
  for (let folder = start; ; folder = dirname(folder)) {
    if (holdsKnownProblem(folder, known)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** True for `home`, the package's own folder, and what is in it, unless that is a checkout. */
export function isInstalledCopy(folder: string, home: string): boolean {
  return (folder + sep).startsWith(home + sep) && !existsSync(join(home, "lib/cli/mod.ts"));
}
