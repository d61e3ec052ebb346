import type { TextComparison } from "../machine/problem.ts";

export interface PackageChecker {
  /** Its source file or program. */
  path: string;
  /** Its path within the package. */
  name: string;
  convention: "kattis" | "testlib";
  /** What follows the three usual arguments. */
  args: string[];
}

/** How a Kattis, DOMjudge or Polygon package says that its tests are to be judged. */
export interface ProblemPackage {
  seconds?: number;
  megabytes?: number;
  /** Where no time is stated, the limit is this many times the slowest accepted run. */
  timeMultiplier?: number;
  /** A package has this or a checker, never both. It holds for every test. */
  comparison?: TextComparison;
  checker?: PackageChecker;
  /** The path of its folder of submissions. */
  submissions?: string;
  /** A phrase for each setting above, safe to print: "time limit 3 s (.timelimit)". */
  taken: string[];
  /** A phrase for each setting that may bear on judging and is not followed, in the same form. */
  notUnderstood: string[];
}
