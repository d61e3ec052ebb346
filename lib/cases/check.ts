import { PROBLEMS } from "../problems/find.ts";
import { loadCase } from "./case.ts";
import { contradictions, type Fault, snapshotFaults } from "./faults.ts";
import { CaseError } from "./files.ts";
import { runCase } from "./run.ts";
import { type Snapshots, writeSnapshots } from "./snap_file.ts";
import { picked, type Shelf, shelfOf, straysIn } from "./survey.ts";
import { CASES, snapshotPath } from "./workspace.ts";

/** How one case fared. Something that is no case, such as a stray file, has no problem. */
export interface Result {
  id: string;
  problem: string | null;
  status: "passed" | "failed" | "added" | "updated" | "removed";
  faults: Fault[];
}

type Outcome = Pick<Result, "status" | "faults">;

function failed(kind: Fault["kind"], message: string): Outcome {
  return { status: "failed", faults: [{ kind, message }] };
}

/** Checks one id. With `update`, brings `snapshots` in line where nothing contradicts the run. */
async function checkCase(
  workspace: string,
  shelf: Shelf,
  snapshots: Snapshots,
  id: string,
  update: boolean,
): Promise<Outcome> {
  if (!shelf.folders.has(id)) {
    if (!update) return failed("no-case", `has a snapshot entry but no folder under ${CASES}/`);
    snapshots.delete(id);
    return { status: "removed", faults: [] };
  }

  const { problem } = shelf;
  const loaded = await loadCase(workspace, problem, id.slice(problem.name.length + 1));
  const run = runCase(loaded);
  const stored = snapshots.get(id);
  const wrong = contradictions(loaded, run);
  if (wrong.length > 0) return { status: "failed", faults: wrong };
  const faults = snapshotFaults(run, stored);
  if (faults.length === 0) return { status: "passed", faults };
  if (!update) return { status: "failed", faults };
  snapshots.set(id, run.entry);
  return { status: stored === undefined ? "added" : "updated", faults: [] };
}

async function checkShelf(
  workspace: string,
  shelf: Shelf,
  ids: string[],
  update: boolean,
): Promise<Result[]> {
  const {
    snapshots,
    problem: { name: problem },
  } = shelf;
  if (snapshots instanceof CaseError) {
    const message = `${snapshots.message}\nNone of its cases was compared. Repair the file, or delete it and update.`;
    return [{ id: snapshotPath(problem), problem, ...failed("files", message) }];
  }

  const results: Result[] = [];
  for (const id of ids) {
    // Even a simulator that throws fails only the case that it threw on.
    const outcome = await checkCase(workspace, shelf, snapshots, id, update).catch(
      (error: unknown) =>
        failed(
          "files",
          error instanceof CaseError ? error.message : `the simulator threw ${String(error)}`,
        ),
    );
    results.push({ id, problem, ...outcome });
  }
  if (results.some(({ status }) => status !== "passed" && status !== "failed")) {
    await writeSnapshots(workspace, problem, snapshots);
  }
  return results;
}

/** Runs the cases that the filters pick, or with no filter the whole workspace. */
export async function checkWorkspace(
  workspace: string,
  filters: string[],
  update: boolean,
): Promise<Result[]> {
  const shelves = PROBLEMS.map((problem) => shelfOf(workspace, problem));
  const strays = straysIn(workspace);
  const all = [...shelves.flatMap((shelf) => shelf.ids), ...strays.map((stray) => stray.id)];
  const wanted = new Set(
    filters.length > 0 ? filters.flatMap((filter) => picked(filter, all)) : all,
  );

  const results: Result[] = [];
  for (const shelf of shelves) {
    const ids = shelf.ids.filter((id) => wanted.has(id));
    if (ids.length > 0 || filters.length === 0)
      results.push(...(await checkShelf(workspace, shelf, ids, update)));
  }
  const unmatched = filters.filter((filter) => picked(filter, all).length === 0);
  const others = [
    ...strays.filter((stray) => wanted.has(stray.id)),
    ...unmatched.map((id) => ({ id, message: "this filter matches no case" })),
    ...(all.length + filters.length === 0 ? [{ id: `${CASES}/`, message: "holds no case" }] : []),
  ];
  return [
    ...results,
    ...others.map(({ id, message }) => ({ id, problem: null, ...failed("files", message) })),
  ];
}
