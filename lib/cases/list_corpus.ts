import { join } from "node:path";
import naturalCompare from "natural-compare";
import { unknownProblem } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { caseId, caseNames } from "./case.ts";
import { readSnapshots, type Snapshots } from "./snapshot_file.ts";
import { CASES, snapshotPath, SNAPSHOTS } from "./workspace.ts";

/** One problem's case folders and snapshot entries. */
export interface Corpus {
  problem: string;
  /** The ids that have a folder. */
  folders: Set<string>;
  snapshots: Snapshots;
  /** Why the folders or the entries cannot be read. No entry may then be dropped for lack of a folder. */
  unreadable?: Stray;
  /** The ids of every folder and every entry, in natural order. */
  ids: string[];
}

/** A file or folder that belongs to no problem, or that cannot be read. */
export interface Stray {
  id: string;
  message: string;
  /** True if cases that seem to be gone may be in it. */
  mayHideCases?: boolean;
}

/** Not strays: the snapshots of the user's own Jest, and the temporary files of a running update. */
const NOT_OURS = /\.[^.]+\.snap$|\.snap\.(lock|\d+\.draft)$/;

/** Whatever cannot be read may hold cases. */
function unreadableStray(id: string, error: unknown): Stray {
  if (!(error instanceof UsageError)) throw error;
  return { id, message: error.message, mayHideCases: true };
}

export function listCorpus(workspace: string, problem: string): Corpus {
  let unreadable: Stray | undefined;
  let names: string[] = [];
  let snapshots: Snapshots = new Map();
  try {
    names = caseNames(workspace, { name: problem });
  } catch (error) {
    unreadable = unreadableStray(`${CASES}/${problem}`, error);
  }
  try {
    snapshots = readSnapshots(workspace, problem);
  } catch (error) {
    unreadable ??= unreadableStray(snapshotPath(problem), error);
  }
  const folders = new Set(names.map((name) => caseId({ name: problem }, name)));
  const ids = [...new Set([...folders, ...snapshots.keys()])].sort(naturalCompare);
  return { problem, folders, snapshots, unreadable, ids };
}

function strayInCases(workspace: string, name: string, problems: readonly string[]): Stray[] {
  const id = `${CASES}/${name}`;
  const isProblem = problems.includes(name);
  try {
    if (whatIsAt(join(workspace, id)) === "file") {
      const message = `is a stray file; a case is ${CASES}/PROBLEM/NAME/input.txt`;
      return [{ id, message, mayHideCases: isProblem }];
    }
  } catch (error) {
    const stray = unreadableStray(id, error);
    // A problem's own folder is reported with its corpus.
    return isProblem ? [] : [stray];
  }
  return isProblem ? [] : [{ id, message: unknownProblem(name, problems), mayHideCases: true }];
}

export function findStrays(workspace: string, problems: readonly string[]): Stray[] {
  const strays: Stray[] = [];
  try {
    for (const name of namesIn(join(workspace, CASES)))
      strays.push(...strayInCases(workspace, name, problems));
  } catch (error) {
    strays.push(unreadableStray(`${CASES}/`, error));
  }
  try {
    const known = problems.map(snapshotPath);
    for (const name of namesIn(join(workspace, SNAPSHOTS))) {
      const id = `${SNAPSHOTS}/${name}`;
      if (!known.includes(id) && !NOT_OURS.test(id))
        strays.push({ id, message: "is a stray file; it is no known problem's snapshot" });
    }
  } catch (error) {
    strays.push(unreadableStray(`${SNAPSHOTS}/`, error));
  }
  return strays;
}

/**
 * The ids that a filter picks. If it is a problem, a case's name or an id, it picks only that, so
 * "deal-1" does not pick "deal-10". Otherwise it picks the ids that contain it, unless `exactly`.
 */
export function filterIds(filter: string, ids: readonly string[], exactly: boolean): string[] {
  const wanted = filter.replace(/^(\.\/)?cases\/|\/$/g, "");
  if (wanted === "") return [];
  const exact = ids.filter((id) => id === wanted || id.split("/").includes(wanted));
  return exact.length > 0 || exactly ? exact : ids.filter((id) => id.includes(wanted));
}
