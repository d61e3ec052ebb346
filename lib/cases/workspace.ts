import { existsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { PROBLEMS } from "../problems/find.ts";
import { isFolder } from "./files.ts";

export const CASES = "cases";
export const SNAPSHOTS = "__snapshots__";

/** Relative to a workspace: the folder that holds cases/ and __snapshots__/. */
export function snapshotPath(problem: string): string {
  return `${SNAPSHOTS}/${problem}.snap`;
}

function holdsCorpus(folder: string): boolean {
  // A checkout's lib/cases/ is source code.
  if (basename(folder) === "lib" && existsSync(join(folder, CASES, "schema.json"))) return false;
  const hasSnapshot = PROBLEMS.some(({ name }) => existsSync(join(folder, snapshotPath(name))));
  return hasSnapshot || isFolder(join(folder, CASES));
}

/** The workspace that `folder` is in: itself, or the nearest above. */
export function findWorkspace(folder: string): string | undefined {
  if (holdsCorpus(folder)) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}

/** True for `home`, the package's own folder, and what is in it, unless that is a checkout. */
export function isInstalledCopy(folder: string, home: string): boolean {
  return (folder + sep).startsWith(home + sep) && !existsSync(join(home, "lib/cli/mod.ts"));
}
