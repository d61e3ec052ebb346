import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../machine/problem.ts";
import { quoted } from "../text/visible.ts";
import { caseId, caseNames, EXPECTED, expectedText, INPUT, SETTINGS } from "./case.ts";
import { contradictions, type Fault } from "./faults.ts";
import { CaseError } from "./files.ts";
import { runCase } from "./run.ts";
import { updateSnapshots } from "./snap_file.ts";
import { CASES } from "./workspace.ts";

/** A new case has its steps in the snapshot if they take no more lines than this. */
const SHORT_TRACE = 60;

export interface Draft {
  problem: Problem;
  name: string;
  input: Uint8Array;
  expected?: Uint8Array;
  why?: string;
}

/** Refuses a name that is taken, or that is not one plain folder name on every system. */
export function checkNewName(workspace: string, problem: Problem, name: string): void {
  if (!/^[\p{L}\p{N}]([\p{L}\p{M}\p{N}._-]{0,78}[\p{L}\p{M}\p{N}_-])?$/u.test(name)) {
    const rule =
      "up to 80 letters, digits, '-', '_' and inner '.', starting with a letter or digit";
    throw new CaseError(`expected a case name of ${rule}; found ${quoted(name)}`);
  }
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) {
    throw new CaseError(
      `Windows cannot check out a folder named ${quoted(name)}; choose another name`,
    );
  }
  // Names that differ only in letter case are one folder on macOS and Windows.
  const taken = caseNames(workspace, problem).find(
    (other) => other.toLowerCase() === name.toLowerCase(),
  );
  if (taken)
    throw new CaseError(`${CASES}/${caseId(problem, taken)} exists already; choose another name`);
}

/** Removes a folder and those above it up to `top`, but none that another case has moved into. */
function removeEmptyFolders(folder: string, top: string): void {
  if (!folder.startsWith(top) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), top);
}

/** Writes a case folder and its snapshot entry, or nothing. Returns the entry, or what is wrong. */
export async function createCase(workspace: string, draft: Draft): Promise<string | Fault> {
  const { problem, name, input, expected, why } = draft;
  checkNewName(workspace, problem, name);

  const traced = {
    problem,
    name,
    input,
    expected: expected && expectedText(expected),
    settings: { why, trace: true },
  };
  const first = runCase(traced);
  const fault = contradictions(traced, first).at(0);
  if (fault) return fault;
  const rows = first.parts.get("trace")?.rows ?? [];
  const trace = rows.length <= SHORT_TRACE && rows.every((row) => row.line !== undefined);
  const settings = trace ? traced.settings : { why };
  const { entry } = trace ? first : runCase({ ...traced, settings });

  // Staged beside cases/ and moved in whole, so no run ever sees half a case.
  const folder = join(workspace, CASES, problem.name, name);
  const stage = mkdtempSync(join(workspace, ".new-case-"));
  const staged = join(stage, name);
  let made: string | undefined;
  let isInPlace = false;
  try {
    mkdirSync(staged);
    writeFileSync(join(staged, INPUT), input);
    if (expected) writeFileSync(join(staged, EXPECTED), expected);
    if (trace || why)
      writeFileSync(join(staged, SETTINGS), `${JSON.stringify(settings, null, 2)}\n`);
    made = mkdirSync(dirname(folder), { recursive: true });
    renameSync(staged, folder);
    isInPlace = true;
    await updateSnapshots(workspace, problem.name, new Map([[caseId(problem, name), entry]]));
  } catch (error) {
    if (isInPlace) rmSync(folder, { recursive: true });
    if (made) removeEmptyFolders(dirname(folder), made);
    throw error;
  } finally {
    rmSync(stage, { recursive: true });
  }
  return entry;
}
