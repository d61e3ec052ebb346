// A folder of submissions, and what the Kattis problem package format expects of each.
import { basename, extname, join } from "node:path";
import { languageOf } from "../programs/languages.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { escaped } from "../text/visible.ts";

const isProgramSource = (path: string): boolean => languageOf(path) !== undefined;

/** The format has four verdicts. The others count as the ICPC's contest systems count them. */
const KATTIS_VERDICTS = {
  AC: "AC",
  WA: "WA",
  PE: "WA",
  OLE: "WA",
  TLE: "TLE",
  RTE: "RTE",
  MLE: "RTE",
} as const;
type Verdict = keyof typeof KATTIS_VERDICTS;

/** For each folder, the rejections of which a submission must get one. It may get no other. */
const REJECTIONS = {
  accepted: [],
  wrong_answer: ["WA"],
  time_limit_exceeded: ["TLE"],
  run_time_error: ["RTE"],
  rejected: ["WA", "TLE", "RTE"],
  brute_force: ["TLE", "RTE"],
} satisfies Record<string, Verdict[]>;
export type Expectation = keyof typeof REJECTIONS;

export interface Submission {
  /** Its path within the folder, such as "accepted/quick.cpp". */
  name: string;
  /** Its source file. For a submission that is a folder, the one that starts the program. */
  path: string;
  expected?: Expectation;
}

export function listSubmissions(folder: string): { submissions: Submission[]; leftOut: string[] } {
  const submissions: Submission[] = [];
  const leftOut: string[] = [];
  function visit(name: string, expected?: Expectation): void {
    const path = join(folder, name);
    if (whatIsAt(path) === "folder")
      for (const inner of namesIn(path)) visit(`${name}/${inner}`, expected);
    else if (isProgramSource(path)) submissions.push({ name, path, expected });
    else if (!/^(|\.md|\.txt)$/.test(extname(basename(name))))
      leftOut.push(escaped(`Left out ${name}: it is in no language that is known.`));
  }
  for (const name of namesIn(folder)) visit(name, isExpectation(name) ? name : undefined);
  return { submissions, leftOut };
}

function isExpectation(name: string): name is Expectation {
  return Object.hasOwn(REJECTIONS, name);
}

function rejectionsIn(verdicts: readonly Verdict[]): Verdict[] {
  return verdicts.map((verdict) => KATTIS_VERDICTS[verdict]).filter((verdict) => verdict !== "AC");
}

/** Whether a submission with these verdicts, one for each test, belongs in its folder. */
export function meetsExpectation(
  expected: Expectation | undefined,
  verdicts: readonly Verdict[],
): boolean {
  if (expected === undefined) return true;
  const rejections = rejectionsIn(verdicts);
  if (rejections.length === 0) return expected === "accepted";
  const allowed: Verdict[] = REJECTIONS[expected];
  return rejections.every((verdict) => allowed.includes(verdict));
}

/**
 * Whether the remaining tests need not be run. The first rejection settles it, as on a judge, but
 * every version of the format also rules out a later crash or timeout in wrong_answer, and a later
 * wrong answer in brute_force.
 */
export function isSettled(
  expected: Expectation | undefined,
  verdicts: readonly Verdict[],
): boolean {
  if (rejectionsIn(verdicts).length === 0) return false;
  const runsOn = expected === "wrong_answer" || expected === "brute_force";
  return !runsOn || !meetsExpectation(expected, verdicts);
}
