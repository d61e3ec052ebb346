import { existsSync, writeFileSync } from "node:fs";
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

/** True if the folder has cases or snapshots of a known problem, or a problem file. */
function isStackgridWorkspace(folder: string, known: readonly string[]): boolean {
  try {
    const isKnown = (name: string): boolean =>
      existsSync(join(folder, snapshotPath(name))) ||
      (existsSync(join(folder, CASES)) && namesIn(join(folder, CASES)).includes(name));
    return known.some(isKnown) || [...problemFiles(folder).values()].flat().some(mentionsStackgrid);
  } catch (error) {
    // A folder above that cannot be read is someone else's.
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** stackgrid's own lib/cases/ holds source and schema.json, and is no corpus. */
export function hasCases(folder: string): boolean {
  return mayBeFolder(join(folder, CASES)) && !existsSync(join(folder, CASES, "schema.json"));
}

/**
 * The workspace that a folder is in: itself, or the nearest above. "cases" is a common name, so
 * a folder above counts only if it holds something that stackgrid knows.
 */
export function findWorkspace(start: string, known: readonly string[]): string | undefined {
  if (hasCases(start)) return start;
  for (let folder = start; ; folder = dirname(folder)) {
    if (isStackgridWorkspace(folder, known)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** True if a folder is inside the installed package, whose folder is `home`. False in a checkout. */
export function isInstalledCopy(folder: string, home: string): boolean {
  return (folder + sep).startsWith(home + sep) && !existsSync(join(home, "lib/cli/mod.ts"));
}

/** A snapshot of the user's own Jest is named after its test file, and so has another dot. */
export function isCorpusSnapshot(path: string): boolean {
  return dirname(path) === SNAPSHOTS && /^[^.]+\.snap$/.test(basename(path));
}

/**
 * Writes cases/.gitattributes for a corpus that is getting its first snapshot, and returns its path.
 * Without it, a clone that converts line ends would change the inputs.
 */
export function startGitAttributes(workspace: string): string | undefined {
  const path = join(workspace, CASES, ".gitattributes");
  const stored = namesIn(join(workspace, SNAPSHOTS)).map((name) => `${SNAPSHOTS}/${name}`);
  if (stored.some(isCorpusSnapshot) || whatIsAt(path) !== "nothing") return undefined;
  writeFileSync(
    path,
    "# A case is its exact bytes, so git must not convert its line ends.\n* -text\n",
  );
  return path;
}
