import { join } from "node:path";
import naturalCompare from "natural-compare";
import { unknownProblem } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { caseId, caseNames } from "./case.ts";
import { readSnapshots, type Snapshots } from "./snapshot_file.ts";
import { CASES, snapshotPath, SNAPSHOTS } from "./workspace.ts";

/** What a workspace holds for one problem. */
export interface Holdings {
  problem: string;
  /** The ids that have a folder. */
  folders: Set<string>;
  snapshots: Snapshots;
  /** Why the folders or the entries cannot be seen. Then nothing is known to be gone. */
  trouble?: Stray;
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

/** A snapshot of the user's own Jest is named after its test file. A lock and a draft come and go. */
const NOT_OURS = /\.[^.]+\.snap$|\.snap\.(lock|\d+\.draft)$/;

function seen<T>(id: string, look: () => T, otherwise: (stray: Stray) => T): T {
  try {
    return look();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return otherwise({ id, message: error.message, mayHideCases: true });
  }
}

export function holdingsOf(workspace: string, problem: string): Holdings {
  let trouble: Stray | undefined;
  const noting =
    <T>(nothing: T) =>
    (stray: Stray): T => {
      trouble ??= stray;
      return nothing;
    };
  const names = seen(
    `${CASES}/${problem}`,
    () => caseNames(workspace, { name: problem }),
    noting([]),
  );
  const snapshots = seen(
    snapshotPath(problem),
    () => readSnapshots(workspace, problem),
    noting(new Map<string, string>()),
  );
  const folders = new Set(names.map((name) => caseId({ name: problem }, name)));
  const ids = [...new Set([...folders, ...snapshots.keys()])].sort(naturalCompare);
  return { problem, folders, snapshots, trouble, ids };
}

function strayInCases(workspace: string, name: string, problems: readonly string[]): Stray[] {
  const id = `${CASES}/${name}`;
  const look = (): Stray[] => {
    if (whatIsAt(join(workspace, id)) === "file")
      return [
        {
          id,
          message: `is a stray file; a case is ${CASES}/PROBLEM/NAME/input.txt`,
          mayHideCases: problems.includes(name),
        },
      ];
    return problems.includes(name)
      ? []
      : [{ id, message: unknownProblem(name, problems), mayHideCases: true }];
  };
  return seen(id, look, (stray) => (problems.includes(name) ? [] : [stray]));
}

export function straysIn(workspace: string, problems: readonly string[]): Stray[] {
  const inCases = (): Stray[] =>
    namesIn(join(workspace, CASES)).flatMap((name) => strayInCases(workspace, name, problems));
  const known = problems.map(snapshotPath);
  const inSnapshots = (): Stray[] =>
    namesIn(join(workspace, SNAPSHOTS))
      .map((name) => `${SNAPSHOTS}/${name}`)
      .filter((id) => !known.includes(id) && !NOT_OURS.test(id))
      .map((id) => ({ id, message: "is a stray file; it is no known problem's snapshot" }));
  return [
    ...seen(`${CASES}/`, inCases, (stray) => [stray]),
    ...seen(`${SNAPSHOTS}/`, inSnapshots, (stray) => [stray]),
  ];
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
