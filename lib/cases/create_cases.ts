import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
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
import { type Case, caseId, EXPECTED, expectedText, INPUT, SETTINGS } from "./case.ts";
import { checkFree, takenNames } from "./case_names.ts";
import { contradictions, type Fault } from "./faults.ts";
import { runCase, tracePart } from "./run_case.ts";
import type { Settings } from "./settings.ts";
import { updateSnapshots } from "./snapshot_file.ts";
import { CASES } from "./workspace.ts";

/** A new case has its steps in the snapshot if they take no more lines than this. */
const SHORT_TRACE = 60;
const TOO_LARGE_TO_TRACE = 1 << 14;

const STAGE = ".new-case-";
const ATTRIBUTES = "# A case is its exact bytes, so git must not convert its line ends.\n* -text\n";

export interface Draft {
  name: string;
  settings: Settings;
  /** Called again to write them, so that many large cases are not in memory together. */
  files: () => { input: Uint8Array; expected?: Uint8Array };
}

/** A draft that has been run, and that agrees with its own files. */
export interface Ready extends Draft {
  entry: string;
}

function hasShortTrace(given: Case): boolean {
  if (!given.problem.scene || given.settings.error || given.input.length > TOO_LARGE_TO_TRACE)
    return false;
  const { rows } = tracePart(given);
  return rows.length <= SHORT_TRACE && rows.every((row) => row.line !== undefined);
}

/** Runs a draft. Returns it with its entry, or what is wrong. */
export async function prepared(problem: Problem, draft: Draft): Promise<Ready | Fault> {
  const { input, expected } = draft.files();
  const plain = {
    problem,
    name: draft.name,
    input,
    expected: expected && expectedText(expected),
    settings: draft.settings,
  };
  const given = hasShortTrace(plain)
    ? { ...plain, settings: { ...plain.settings, trace: true } }
    : plain;
  const run = await runCase(given);
  return (
    contradictions(given, run).at(0) ?? { ...draft, settings: given.settings, entry: run.entry }
  );
}

function writeCase(folder: string, { settings, files }: Draft): void {
  const { input, expected } = files();
  const json = JSON.stringify(settings, null, 2);
  mkdirSync(folder);
  writeFileSync(join(folder, INPUT), input);
  if (expected) writeFileSync(join(folder, EXPECTED), expected);
  if (json !== "{}") writeFileSync(join(folder, SETTINGS), `${json}\n`);
}

/** Removes what a process that was killed outright has left. */
function sweepStages(workspace: string): void {
  for (const name of readdirSync(workspace)) {
    const pid = name.startsWith(STAGE) ? /^(\d+)-/.exec(name.slice(STAGE.length))?.[1] : undefined;
    if (pid && !isRunning(Number(pid)))
      rmSync(join(workspace, name), { recursive: true, force: true });
  }
}

/** Moves the cases in and calls `writeEntries`, or leaves all as it was. */
function install(
  workspace: string,
  problem: Problem,
  cases: Ready[],
  writeEntries: () => void,
): void {
  const taken = takenNames(workspace, problem);
  for (const { name } of cases) checkFree(problem, name, taken);
  const corpus = join(workspace, CASES);
  const [folder, attributes] = [join(corpus, problem.name), join(corpus, ".gitattributes")];
  const isStart = namesIn(corpus).length === 0 && whatIsAt(attributes) === "nothing";
  const newFolders = [folder, corpus].filter((path) => whatIsAt(path) === "nothing");
  const made: string[] = [];
  let stage: string | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    // Staged on the same disk and moved in whole, so no run ever sees half a case.
    const home = statSync(folder).dev === statSync(workspace).dev ? workspace : folder;
    sweepStages(home);
    stage = mkdtempSync(join(home, `${STAGE}${process.pid}-`));
    for (const each of cases) writeCase(join(stage, each.name), each);
    if (isStart) writeFileSync(attributes, ATTRIBUTES);
    if (isStart) made.push(attributes);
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
  cases: Ready[],
): Promise<void> {
  const entries = new Map(cases.map(({ name, entry }) => [caseId(problem, name), entry]));
  await updateSnapshots(workspace, problem.name, entries, (write) =>
    install(workspace, problem, cases, write),
  );
}
