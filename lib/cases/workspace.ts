import { existsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { mentionsStackgrid, problemFiles } from "../loader/problem_files.ts";
import { UsageError } from "../machine/errors.ts";
import { namesIn, whatIsAt } from "../system/files.ts";

export const CASES = "cases";
export const SNAPSHOTS = "__snapshots__";

/** Relative to a workspace: the folder that holds cases/ and __snapshots__/. */
export function snapshotPath(problem: string): string {
  return `${SNAPSHOTS}/${problem}.snap`;
}

/** An unreadable path counts as a folder, so that its cases are not skipped without a word. */
function mayBeFolder(path: string): boolean {
  try {
    return whatIsAt(path) === "folder";
  } catch (error) {
    if (error instanceof UsageError) return true;
    throw error;
  }
}

function isPlainlyOurs(folder: string, known: readonly string[]): boolean {
  try {
    const isKnown = (name: string): boolean =>
      existsSync(join(folder, snapshotPath(name))) ||
      (existsSync(join(folder, CASES)) && namesIn(join(folder, CASES)).includes(name));
    return known.some(isKnown) || [...problemFiles(folder).values()].flat().some(mentionsStackgrid);
  } catch (error) {
    // Someone else's folder, on the way up.
    if (error instanceof UsageError) return false;
    throw error;
  }
}

export function hasCases(folder: string): boolean {
  return mayBeFolder(join(folder, CASES)) && !existsSync(join(folder, CASES, "schema.json"));
}

/**
 * The workspace that a folder is in: itself, or the nearest above. "cases" is a common name, so
 * one that lies above counts only if it is plainly stackgrid's.
 */
export function findWorkspace(start: string, known: readonly string[]): string | undefined {
  if (hasCases(start)) return start;
  for (let folder = start; ; folder = dirname(folder)) {
    if (isPlainlyOurs(folder, known)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** True for `home`, the package's own folder, and what is in it, unless that is a checkout. */
export function isInstalledCopy(folder: string, home: string): boolean {
  return (folder + sep).startsWith(home + sep) && !existsSync(join(home, "lib/cli/mod.ts"));
}

/** A snapshot of the user's own Jest is named after its test file, and so has another dot. */
export function isCorpusSnapshot(path: string): boolean {
  return dirname(path) === SNAPSHOTS && /^[^.]+\.snap$/.test(basename(path));
}
