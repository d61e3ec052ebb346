import {
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Problem } from "../machine/problem.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { isRunning } from "../system/lock.ts";
import { ifPossible } from "../system/system_error.ts";
import { type Case, caseId, EXPECTED, expectedText, INPUT, loadCase, SETTINGS } from "./case.ts";
import { checkFree, takenNames } from "./case_names.ts";
import { type Fault, findContradictions } from "./faults.ts";
import { runCase, tracePart } from "./run_case.ts";
import type { Settings } from "./settings.ts";
import { readSnapshots, updateSnapshots } from "./snapshot_file.ts";
import { CASES } from "./workspace.ts";

/** A new case has its steps in the snapshot if they take no more lines than this. */
const SHORT_TRACE = 60;
const TOO_LARGE_TO_TRACE = 1 << 14;

const STAGE = ".new-case-";
const ATTRIBUTES = "# A case is its exact bytes, so git must not convert its line ends.\n* -text\n";

export interface NewCase {
  name: string;
  settings: Settings;
  /** Called again to write them, so that many large cases are not in memory together. */
  files: () => { input: Uint8Array; expected?: Uint8Array };
}

/** A new case that has been run, and that agrees with its own files. */
export interface CheckedCase extends NewCase {
  entry: string;
}

function hasShortTrace(given: Case): boolean {
  if (!given.problem.scene || given.settings.error || given.input.length > TOO_LARGE_TO_TRACE)
    return false;
  const { rows } = tracePart(given);
  return rows.length <= SHORT_TRACE && rows.every((row) => row.line !== undefined);
}

/** Runs a new case. Returns it with its entry, or what is wrong. */
export async function checkNewCase(
  problem: Problem,
  newCase: NewCase,
): Promise<CheckedCase | Fault> {
  const { input, expected } = newCase.files();
  const plain = {
    problem,
    name: newCase.name,
    input,
    expected: expected && expectedText(expected),
    settings: newCase.settings,
  };
  const given = hasShortTrace(plain)
    ? { ...plain, settings: { ...plain.settings, trace: true } }
    : plain;
  const run = await runCase(given);
  return (
    findContradictions(given, run).at(0) ?? {
      ...newCase,
      settings: given.settings,
      entry: run.entry,
    }
  );
}

function writeCase(folder: string, { settings, files }: NewCase): void {
  const { input, expected } = files();
  const json = JSON.stringify(settings, null, 2);
  mkdirSync(folder);
  writeFileSync(join(folder, INPUT), input);
  if (expected) writeFileSync(join(folder, EXPECTED), expected);
  if (json !== "{}") writeFileSync(join(folder, SETTINGS), `${json}\n`);
}

/** Removes the staging folders of processes that were killed outright. */
export function removeDeadStages(workspace: string, problem: Problem): void {
  for (const home of [workspace, join(workspace, CASES, problem.name)]) {
    for (const name of namesIn(home)) {
      const pid = name.startsWith(STAGE) ? parseInt(name.slice(STAGE.length)) : 0;
      if (pid > 0 && !isRunning(pid)) rmSync(join(home, name), { recursive: true, force: true });
    }
  }
}

/** Moves the cases in and calls `writeEntries`, or leaves all as it was. */
function moveIntoCorpus(
  workspace: string,
  problem: Problem,
  cases: CheckedCase[],
  writeEntries: () => void,
): void {
  removeDeadStages(workspace, problem);
  const taken = takenNames(workspace, problem);
  for (const { name } of cases) checkFree(problem, name, taken);
  const corpus = join(workspace, CASES);
  const folder = join(corpus, problem.name);
  const attributes = join(corpus, ".gitattributes");
  // A run that was killed may have left the problem's folder, empty.
  const isStart =
    taken.size === 0 &&
    namesIn(corpus).every((name) => name === problem.name) &&
    whatIsAt(attributes) === "nothing";
  const newFolders = [folder, corpus].filter((path) => whatIsAt(path) === "nothing");
  const made: string[] = [];
  let stage: string | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    // Staged on the same disk and moved in whole, so no run ever sees half a case.
    const home = statSync(folder).dev === statSync(workspace).dev ? workspace : folder;
    stage = mkdtempSync(join(home, `${STAGE}${process.pid}-`));
    for (const each of cases) writeCase(join(stage, each.name), each);
    if (isStart) {
      writeFileSync(attributes, ATTRIBUTES);
      made.push(attributes);
    }
    for (const { name } of cases) {
      renameSync(join(stage, name), join(folder, name));
      made.push(join(folder, name));
    }
    writeEntries();
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true });
    // Not if another problem's case has moved in meanwhile.
    for (const path of newFolders) ifPossible(() => rmdirSync(path));
    throw error;
  } finally {
    if (stage) rmSync(stage, { recursive: true });
  }
}

/** Writes case folders and their snapshot entries: all of them, or nothing. */
export async function createCases(
  workspace: string,
  problem: Problem,
  cases: CheckedCase[],
): Promise<void> {
  const entries = new Map(cases.map(({ name, entry }) => [caseId(problem, name), entry]));
  await updateSnapshots(workspace, problem.name, entries, (write) =>
    moveIntoCorpus(workspace, problem, cases, write),
  );
}

/**
 * Writes the entries that these cases lack, and returns their names. Folders and entries cannot be
 * written in one step, so a process that is killed between the two leaves such cases.
 */
export async function addMissingEntries(
  workspace: string,
  problem: Problem,
  names: string[],
): Promise<string[]> {
  const stored = readSnapshots(workspace, problem.name);
  const entries = new Map<string, string>();
  for (const name of names) {
    if (stored.has(caseId(problem, name))) continue;
    const given = loadCase(workspace, problem, name);
    const run = await runCase(given);
    if (findContradictions(given, run).length === 0) entries.set(caseId(problem, name), run.entry);
  }
  if (entries.size > 0) await updateSnapshots(workspace, problem.name, entries);
  return names.filter((name) => entries.has(caseId(problem, name)));
}
