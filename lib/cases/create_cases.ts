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
import { ifPossible, isSystemError } from "../system/system_error.ts";
import { type Case, caseId, EXPECTED, expectedText, INPUT, SETTINGS } from "./case.ts";
import { checkFree, takenNames } from "./case_names.ts";
import { checkChecker } from "./check_checker.ts";
import { type Fault, findContradictions } from "./faults.ts";
import { runCase, withDefaultTrace } from "./run_case.ts";
import { type Settings, settingsText } from "./settings.ts";
import { updateSnapshots } from "./snapshot_file.ts";
import { CASES, startGitAttributes } from "./workspace.ts";

/** New cases are written into a folder with this prefix and the process id, and then moved in. */
const STAGE = ".new-case-";

export interface NewCase {
  name: string;
  settings: Settings;
  /** Reads the files. It is called for each use, so that large cases are not all in memory at once. */
  files: () => { input: Uint8Array; expected?: Uint8Array };
}

/** A new case that has been run, and that agrees with its own files. */
export interface CheckedCase extends NewCase {
  entry: string;
  reliesOnChecker: boolean;
}

function caseOf(problem: Problem, { name, settings, files }: NewCase): Case {
  const { input, expected } = files();
  return { problem, name, settings, input, expected: expected && expectedText(expected) };
}

/** Runs a new case. Returns it with its entry, or what is wrong. */
export async function checkNewCase(
  problem: Problem,
  newCase: NewCase,
): Promise<CheckedCase | Fault> {
  const given = withDefaultTrace(caseOf(problem, newCase));
  const run = await runCase(given);
  const { entry, reliesOnChecker } = run;
  const checked = { ...newCase, settings: given.settings, entry, reliesOnChecker };
  return findContradictions(given, run).at(0) ?? checked;
}

/** Throws if a case agrees with its expected.txt only by the word of a checker that rejects nothing. */
export async function checkCheckerFor(
  workspace: string,
  problem: Problem,
  cases: CheckedCase[],
): Promise<void> {
  function* loaded(): Generator<Case> {
    for (const each of cases) yield caseOf(problem, each);
  }
  if (cases.some((each) => each.reliesOnChecker)) await checkChecker(workspace, problem, loaded());
}

function writeCase(folder: string, { settings, files }: NewCase): void {
  const { input, expected } = files();
  const json = settingsText(settings);
  mkdirSync(folder);
  writeFileSync(join(folder, INPUT), input);
  if (expected) writeFileSync(join(folder, EXPECTED), expected);
  if (json !== settingsText({})) writeFileSync(join(folder, SETTINGS), json);
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return isSystemError(error) && error.code === "EPERM";
  }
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

/** Moves the cases in and calls `writeEntries`. If either fails, the cases are taken out again. */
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
  const newFolders = [folder, corpus].filter((path) => whatIsAt(path) === "nothing");
  const made: string[] = [];
  let stage: string | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    // Each case is staged on the same disk and renamed into place, so no run sees half a case.
    const home = statSync(folder).dev === statSync(workspace).dev ? workspace : folder;
    stage = mkdtempSync(join(home, `${STAGE}${process.pid}-`));
    for (const each of cases) writeCase(join(stage, each.name), each);
    const attributes = startGitAttributes(workspace);
    if (attributes) made.push(attributes);
    for (const { name } of cases) {
      renameSync(join(stage, name), join(folder, name));
      made.push(join(folder, name));
    }
    writeEntries();
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true });
    // A folder stays if another process has put a case into it meanwhile.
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
  await checkCheckerFor(workspace, problem, cases);
  const entries = new Map(cases.map(({ name, entry }) => [caseId(problem, name), entry]));
  await updateSnapshots(workspace, problem.name, entries, (write) =>
    moveIntoCorpus(workspace, problem, cases, write),
  );
}
