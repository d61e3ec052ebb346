import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { isReservedOnWindows } from "../system/files.ts";
import { quoted } from "../text/visible.ts";
import { caseId, caseNames } from "./case.ts";
import { CASES } from "./workspace.ts";

const CASE_NAME = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N}._-]{0,78}[\p{L}\p{M}\p{N}_-])?$/u;

/** Refuses a name that is not one plain folder name on every system. */
export function checkName(name: string): void {
  if (!CASE_NAME.test(name)) {
    const rule =
      "up to 80 letters, digits, '-', '_' and inner '.', starting with a letter or digit";
    throw new UsageError(`expected a case name of ${rule}; found ${quoted(name)}`);
  }
  if (isReservedOnWindows(name))
    throw new UsageError(
      `Windows cannot check out a folder named ${quoted(name)}; choose another name`,
    );
}

/** A problem's case names, keyed in lower case because macOS and Windows ignore letter case. */
export function takenNames(workspace: string, problem: Problem): Map<string, string> {
  return new Map(caseNames(workspace, problem).map((name) => [name.toLowerCase(), name]));
}

export function checkFree(problem: Problem, name: string, taken: Map<string, string>): void {
  const other = taken.get(name.toLowerCase());
  if (other)
    throw new UsageError(`${CASES}/${caseId(problem, other)} exists already; choose another name`);
}

/** A free case name for a test of judge data: "secret-01" for "chairs/data/secret/01". */
export function nameForTest(path: string, taken: Map<string, string>): string {
  const words = path.replace(/^(.*\/)?data\//, "").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  const stem =
    Array.from(words)
      .slice(-70)
      .join("")
      .replace(/^[^\p{L}\p{N}]+|[.-]+$/gu, "") || "test";
  const base = isReservedOnWindows(stem) ? `test-${stem}` : stem;
  let name = base;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
  return name;
}
