import { join } from "node:path";
import naturalCompare from "natural-compare";
import { unknownProblem } from "../machine/catalogue.ts";
import { caseNames } from "./case.ts";
import { CaseError, isFolder, namesIn } from "./files.ts";
import { readSnapshots, type Snapshots } from "./snap_file.ts";
import { CASES, snapshotPath, SNAPSHOTS } from "./workspace.ts";

/** One problem's share of a workspace. */
export interface Shelf {
  problem: string;
  /** The ids that have a folder. */
  folders: Set<string>;
  /** The stored entries, or why they cannot be read. */
  snapshots: Snapshots | CaseError;
  /** The ids of every folder and every entry, in natural order. */
  ids: string[];
}

/** A file or folder that belongs to no problem. */
export interface Stray {
  id: string;
  message: string;
  isUnknownProblem?: boolean;
}

export function shelfOf(workspace: string, problem: string): Shelf {
  const folders = caseNames(workspace, { name: problem }).map((name) => `${problem}/${name}`);
  let snapshots: Shelf["snapshots"];
  try {
    snapshots = readSnapshots(workspace, problem);
  } catch (error) {
    if (!(error instanceof CaseError)) throw error;
    snapshots = error;
  }
  const stored = snapshots instanceof CaseError ? [] : snapshots.keys();
  const ids = [...new Set([...folders, ...stored])].sort(naturalCompare);
  return { problem, folders: new Set(folders), snapshots, ids };
}

export function straysIn(workspace: string, problems: readonly string[]): Stray[] {
  const inCases = namesIn(join(workspace, CASES)).flatMap((name) => {
    const id = `${CASES}/${name}`;
    if (!isFolder(join(workspace, id))) {
      return { id, message: `is a stray file; a case is ${CASES}/PROBLEM/NAME/input.txt` };
    }
    return problems.includes(name)
      ? []
      : { id, message: unknownProblem(name, problems), isUnknownProblem: true };
  });
  const known = problems.map(snapshotPath);
  const inSnapshots = namesIn(join(workspace, SNAPSHOTS))
    .map((name) => `${SNAPSHOTS}/${name}`)
    .filter((id) => !known.includes(id))
    .map((id) => ({ id, message: "is a stray file; it is no known problem's snapshot" }));
  return [...inCases, ...inSnapshots];
}

/**
 * The ids that a filter picks. A problem, a case's name or its id picks just that, so "deal-1"
 * leaves "deal-10" alone. Unless `exactly`, any other text picks the ids that contain it.
 */
export function picked(filter: string, ids: readonly string[], exactly: boolean): string[] {
  const wanted = filter.replace(/^(\.\/)?cases\/|\/$/g, "");
  if (wanted === "") return [];
  const exact = ids.filter((id) => id === wanted || id.split("/").includes(wanted));
  return exact.length > 0 || exactly ? exact : ids.filter((id) => id.includes(wanted));
}
