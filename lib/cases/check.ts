import type { Catalogue } from "../machine/catalogue.ts";
import type { Problem } from "../machine/problem.ts";
import { loadCase } from "./case.ts";
import { contradictions, type Fault, snapshotFaults } from "./faults.ts";
import { CaseError } from "./files.ts";
import { runCase } from "./run.ts";
import { updateSnapshots } from "./snap_file.ts";
import { picked, type Shelf, shelfOf, straysIn } from "./survey.ts";
import { CASES, snapshotPath } from "./workspace.ts";

/** How one case fared. Something that is no case, such as a stray file, has no problem. */
export interface Result {
  id: string;
  problem: string | null;
  status: "passed" | "failed" | "added" | "updated" | "removed";
  faults: Fault[];
  /** What the reader forgave in the input. */
  warnings: string[];
}

interface Outcome extends Pick<Result, "status" | "faults" | "warnings"> {
  /** The entry to store, or null to drop the stored one. */
  change?: string | null;
}

/** What an update may do. */
interface Permission {
  write: boolean;
  drop: boolean;
}

function failed(kind: Fault["kind"], message: string): Outcome {
  return { status: "failed", faults: [{ kind, message }], warnings: [] };
}

function checkOrphan(mayDrop: boolean): Outcome {
  if (mayDrop) return { status: "removed", faults: [], warnings: [], change: null };
  return failed("no-case", `has a snapshot entry but no folder under ${CASES}/`);
}

async function checkCase(
  workspace: string,
  problem: Problem,
  id: string,
  stored: string | undefined,
  mayWrite: boolean,
): Promise<Outcome> {
  try {
    const loaded = loadCase(workspace, problem, id.slice(problem.name.length + 1));
    const run = runCase(loaded);
    const { warnings } = run;
    const wrong = contradictions(loaded, run);
    const faults = wrong.length > 0 ? wrong : snapshotFaults(run, stored);
    if (faults.length === 0) return { status: "passed", faults, warnings };
    if (!mayWrite || wrong.length > 0) return { status: "failed", faults, warnings };
    return {
      status: stored === undefined ? "added" : "updated",
      faults: [],
      warnings,
      change: run.entry,
    };
  } catch (error) {
    // Even a simulator that throws fails only the case that it threw on.
    return failed(
      "files",
      error instanceof CaseError ? error.message : `the simulator threw ${String(error)}`,
    );
  }
}

async function checkShelf(
  workspace: string,
  problem: Problem,
  { folders, snapshots }: Shelf,
  ids: string[],
  may: Permission,
): Promise<Result[]> {
  if (snapshots instanceof CaseError) {
    const message = `${snapshots.message}\nNone of its cases was compared. Repair the file, or delete it and update.`;
    return [{ id: snapshotPath(problem.name), problem: problem.name, ...failed("files", message) }];
  }

  const results: Result[] = [];
  const changes = new Map<string, string | null>();
  for (const id of ids) {
    const { change, ...outcome } = folders.has(id)
      ? await checkCase(workspace, problem, id, snapshots.get(id), may.write)
      : checkOrphan(may.drop);
    if (change !== undefined) changes.set(id, change);
    results.push({ id, problem: problem.name, ...outcome });
  }
  if (changes.size > 0) await updateSnapshots(workspace, problem.name, changes);
  return results;
}

/** Runs the cases that the filters pick, or with no filter the whole workspace. */
export async function checkWorkspace(
  workspace: string,
  catalogue: Catalogue,
  filters: string[],
  update: boolean,
): Promise<Result[]> {
  const shelves = catalogue.names.map((problem) => shelfOf(workspace, problem));
  const strays = straysIn(workspace, catalogue.names);
  const all = [...shelves.flatMap((shelf) => shelf.ids), ...strays.map((stray) => stray.id)];
  // An update to a misspelt PROBLEM/NAME must not reach the cases with longer names.
  const picks = filters.map((filter) => picked(filter, all, update && filter.includes("/")));
  const wanted = new Set(filters.length > 0 ? picks.flat() : all);
  // The cases of entries that have none may only be in a misspelt problem folder.
  const may = {
    write: update,
    drop: update && !strays.some(({ isUnknownProblem }) => isUnknownProblem),
  };

  const results: Result[] = [];
  for (const shelf of shelves) {
    const ids = shelf.ids.filter((id) => wanted.has(id));
    if (ids.length > 0 || filters.length === 0)
      results.push(
        ...(await checkShelf(workspace, await catalogue.load(shelf.problem), shelf, ids, may)),
      );
  }
  const others = [
    ...strays.filter((stray) => wanted.has(stray.id)),
    ...filters
      .filter((_, i) => picks[i].length === 0)
      .map((id) => ({ id, message: "this filter matches no case" })),
    ...(all.length + filters.length === 0 ? [{ id: `${CASES}/`, message: "holds no case" }] : []),
  ];
  return [
    ...results,
    ...others.map(({ id, message }) => ({ id, problem: null, ...failed("files", message) })),
  ];
}
