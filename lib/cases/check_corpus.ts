import { join } from "node:path";
import type { Catalogue } from "../machine/catalogue.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { CannotRun } from "../programs/command_line.ts";
import { Interrupted } from "../system/interrupt.ts";
import { type Case, loadCase, SETTINGS } from "./case.ts";
import { checkChecker } from "./check_checker.ts";
import { type Fault, findContradictions, findSnapshotFaults } from "./faults.ts";
import { type Corpus, filterIds, findStrays, listCorpus, type Stray } from "./list_corpus.ts";
import { matchesStored, runCase, withDefaultTrace } from "./run_case.ts";
import { turnOnTrace } from "./settings.ts";
import { updateSnapshots } from "./snapshot_file.ts";
import { CASES, hasCases, startGitAttributes } from "./workspace.ts";

/** The result of one case. `problem` is null for something that is not a case, such as a stray file. */
export interface Result {
  id: string;
  problem: string | null;
  status: "passed" | "failed" | "added" | "updated" | "removed";
  faults: Fault[];
  /** The reader's warnings about the input, such as a heading that it skipped. */
  warnings: string[];
}

interface Check extends Pick<Result, "status" | "faults" | "warnings"> {
  /** The entry to store, or null to drop the stored one. */
  change?: string | null;
  /** True if the entry has a trace that the case's case.json does not ask for yet. */
  hasNewTrace?: boolean;
  /** The case, if only the checker says that its output agrees with expected.txt. */
  reliesOnChecker?: Case;
}

/** What an update may do. */
interface Permission {
  write: boolean;
  drop: boolean;
}

function failure(kind: Fault["kind"], message: string): Check {
  return { status: "failed", faults: [{ kind, message }], warnings: [] };
}

function checkOrphan(mayDrop: boolean): Check {
  if (mayDrop) return { status: "removed", faults: [], warnings: [], change: null };
  return failure("no-case", `has a snapshot entry but no folder under ${CASES}/`);
}

/**
 * An earlier release accepted some inputs that are now refused, and refused some that are now
 * accepted. A case that it stored still passes if it is the same when read in the old way.
 */
async function passesAsStored(given: Case, stored: string): Promise<boolean> {
  const run = await runCase({ ...given, asEarlierRelease: true });
  return findContradictions(given, run).length === 0 && matchesStored(run, stored);
}

async function checkCase(
  workspace: string,
  problem: Problem,
  id: string,
  stored: string | undefined,
  mayWrite: boolean,
): Promise<Check> {
  try {
    const onDisk = loadCase(workspace, problem, id.slice(problem.name.length + 1));
    const loaded = mayWrite && stored === undefined ? withDefaultTrace(onDisk) : onDisk;
    const run = await runCase(loaded);
    const seen = {
      warnings: run.warnings,
      reliesOnChecker: run.reliesOnChecker ? loaded : undefined,
    };
    const wrong = findContradictions(loaded, run);
    const faults = wrong.length > 0 ? wrong : findSnapshotFaults(run, stored);
    const hasRefusal = run.refusal !== undefined || loaded.settings.error;
    if (faults.length === 0 || (stored && hasRefusal && (await passesAsStored(loaded, stored))))
      return { ...seen, status: "passed", faults: [] };
    if (!mayWrite || wrong.length > 0) return { ...seen, status: "failed", faults };
    return {
      ...seen,
      status: stored === undefined ? "added" : "updated",
      faults: [],
      change: run.entry,
      hasNewTrace: loaded !== onDisk,
    };
  } catch (error) {
    if (error instanceof Interrupted || error instanceof CannotRun) throw error;
    // Even a simulator that throws fails only the case that it threw on.
    if (error instanceof ProblemError) return failure("problem", error.message);
    return failure(
      "files",
      error instanceof UsageError ? error.message : `the simulator threw ${String(error)}`,
    );
  }
}

async function checkProblem(
  workspace: string,
  catalogue: Catalogue,
  corpus: Corpus,
  ids: string[],
  may: Permission,
): Promise<Result[]> {
  const { problem: name, folders, snapshots, unreadable } = corpus;
  if (unreadable) {
    const message = `${unreadable.message}\nNone of its cases was compared, and no update touches them.`;
    return [{ id: unreadable.id, problem: name, ...failure("files", message) }];
  }

  const results: Result[] = [];
  const changes = new Map<string, string | null>();
  const newlyTraced: string[] = [];
  let isCheckerTested = false;
  try {
    const problem = ids.some((id) => folders.has(id)) ? await catalogue.load(name) : undefined;
    for (const id of ids) {
      const { change, hasNewTrace, reliesOnChecker, ...outcome } =
        problem && folders.has(id)
          ? await checkCase(workspace, problem, id, snapshots.get(id), may.write)
          : checkOrphan(may.drop);
      if (reliesOnChecker && !isCheckerTested) {
        await checkChecker(workspace, reliesOnChecker.problem, [reliesOnChecker]);
        isCheckerTested = true;
      }
      if (change !== undefined) changes.set(id, change);
      if (hasNewTrace) newlyTraced.push(id);
      results.push({ id, problem: name, ...outcome });
    }
  } catch (error) {
    // A broken problem file or checker fails its own problem, and the other problems still run.
    if (!(error instanceof ProblemError || error instanceof CannotRun)) throw error;
    return [{ id: name, problem: name, ...failure("problem", error.message) }];
  }
  if (changes.size === 0) return results;
  await updateSnapshots(workspace, name, changes, (write) => {
    startGitAttributes(workspace);
    for (const id of newlyTraced) turnOnTrace(join(workspace, CASES, id, SETTINGS));
    write();
  });
  return results;
}

/** Runs the cases that the filters pick, or with no filter the whole workspace. */
export async function checkCorpus(
  workspace: string,
  catalogue: Catalogue,
  filters: string[],
  update: boolean,
): Promise<Result[]> {
  const strays = findStrays(workspace, catalogue.names);
  const unreadable = strays.filter(({ id }) => id.endsWith("/"));
  if (unreadable.length > 0) return unreadable.map(strayResult);
  const corpora = catalogue.names.map((problem) => listCorpus(workspace, problem));
  const all = [...corpora.flatMap(({ ids }) => ids), ...strays.map(({ id }) => id)];
  // An update to a misspelt PROBLEM/NAME must not reach the cases with longer names.
  const picks = filters.map((filter) => filterIds(filter, all, update && filter.includes("/")));
  const wanted = new Set(filters.length > 0 ? picks.flat() : all);
  // An entry is dropped only if its case is surely gone. If all of cases/ is missing, it may have moved.
  const isAllListed = hasCases(workspace) && !strays.some(({ mayHideCases }) => mayHideCases);
  const may = { write: update, drop: update && isAllListed };

  const results: Result[] = [];
  for (const corpus of corpora) {
    const ids = corpus.ids.filter((id) => wanted.has(id));
    const isPicked = ids.length > 0 || filters.length === 0 || filters.includes(corpus.problem);
    if (isPicked) results.push(...(await checkProblem(workspace, catalogue, corpus, ids, may)));
  }
  const isEmpty = all.length + filters.length + results.length === 0;
  const others = [
    ...strays.filter((stray) => wanted.has(stray.id)),
    ...filters
      .filter((_, i) => picks[i].length === 0)
      .map((id) => ({ id, message: "this filter matches no case" })),
    ...(isEmpty ? [{ id: `${CASES}/`, message: "holds no case" }] : []),
  ];
  return [...results, ...others.map(strayResult)];
}

function strayResult({ id, message }: Stray): Result {
  return { id, problem: null, ...failure("files", message) };
}
