// A folder of submissions, and what the Kattis problem package format expects of each.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isProgramSource } from "../programs/build_command.ts";
import { isFile, isFolder, namesIn, whatIsAt } from "../system/files.ts";
import { escaped } from "../text/visible.ts";
import type { JudgeData } from "./judge_data.ts";

/** What is surely no program. */
const NO_PROGRAM =
  /^(readme|licen[cs]e|copying|notes|makefile)$|\.(md|txt|pdf|tex|h|hpp|class|o|pyc|in|ans|out|log)$/i;

const ENTRY_POINT = /^(build|run|(main|__main__)\.\w+)$/i;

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

/** What the legacy format lets a submission get besides. */
const LEGACY_BESIDES: Partial<Record<Expectation, Verdict[]>> = {
  time_limit_exceeded: ["WA"],
  run_time_error: ["WA", "TLE"],
};

export interface SubmissionFile {
  /** Its path within the folder, such as "accepted/quick.cpp". */
  name: string;
  /** Its source file, or the folder that holds its one program. */
  path: string;
  expected?: Expectation;
  /** True if it belongs to a package in the legacy format. */
  isLegacy?: boolean;
  /** True if it must be accepted only because nothing is expected of any submission. */
  isImplied?: boolean;
  wantsPyPy?: boolean;
  /** What its judge would give it and we do not, so that a rejection may not be its own fault. */
  lacks?: string;
}

/** Python 2 that is valid Python 3 too, up to its first call of what has gone. */
function isPython2(path: string): boolean {
  const code = path.endsWith(".py") && isFile(path) ? readFileSync(path, "utf8") : "";
  const allowsForBoth = /\b(raw_input|xrange)\s*=|\b(def|as) (raw_input|xrange)|version_info/;
  const callsThem = /^[^#\n]*\b(raw_input|xrange)\(/m.test(code) && !allowsForBoth.test(code);
  return callsThem || /^#!.*(python|pypy)2/.test(code);
}

/** Where nothing is expected of any submission, there would be no way to fail. */
function expectingSomething(submissions: SubmissionFile[]): SubmissionFile[] {
  if (submissions.some(({ expected }) => expected)) return submissions;
  return submissions.map((each) => ({ ...each, expected: "accepted", isImplied: true }));
}

/** The submissions of the folder that -c names, or with no -c those of the package. */
export function submissionsFor(
  command: string | undefined,
  given: JudgeData["package"],
  warn: (warning: string) => void,
): SubmissionFile[] | undefined {
  const { submissions: own, isLegacy } = given ?? {};
  if (!command && given && !own)
    throw new UsageError("the package has no submissions; give a program with -c");
  const source = command ?? own;
  const inPackage = (each: SubmissionFile): SubmissionFile => {
    const lacks = each.lacks ?? (isPython2(each.path) ? "Python 2" : given?.lacks?.(each.path));
    return { ...each, isLegacy, lacks };
  };
  if (typeof source !== "string") return source && expectingSomething(source).map(inPackage);
  if (!isFolder(source)) return undefined;
  const { submissions, leftOut } = listSubmissions(source);
  for (const note of leftOut) warn(note);
  if (submissions.length === 0)
    throw new UsageError(`there is no submission in ${escaped(command ?? "the package")}`);
  if (submissions[0].isImplied)
    warn("No folder such as wrong_answer/ says otherwise, so every submission must be accepted.");
  return submissions.map(inPackage);
}

/** The submissions in a folder, and a sentence for each other thing in it that may be a program. */
export function listSubmissions(folder: string): {
  submissions: SubmissionFile[];
  leftOut: string[];
} {
  if (["problem.yaml", "submissions"].every((name) => namesIn(folder).includes(name)))
    return listSubmissions(join(folder, "submissions"));
  const listAll = (group: string, expected?: Expectation): SubmissionFile[] =>
    visibleNamesIn(join(folder, group)).flatMap((each) => {
      const name = group + each;
      const path = join(folder, name);
      if (group === "" && !expected && (expectationOf(name) || isGroup(path)) && isFolder(path))
        return listAll(`${name}/`, expectationOf(name));
      return NO_PROGRAM.test(each) && !isFolder(path) ? [] : { name, path, expected };
    });

  const submissions: SubmissionFile[] = [];
  const leftOut: string[] = [];
  const all = expectingSomething(listAll("", expectationOf(basename(resolve(folder)))));
  for (const submission of all) {
    const { name, path, expected } = submission;
    if (name === "submissions.yaml")
      leftOut.push(`Left out ${name}: only its folder says what a submission must get.`);
    // Where a verdict is expected, what cannot be run must not pass unseen.
    else if (expected || isProgramSource(path)) submissions.push(submission);
    else if (isFolder(path))
      leftOut.push(escaped(`Left out ${name}: it does not hold one program.`));
    else leftOut.push(escaped(`Left out ${name}: it is in no language that is known.`));
  }
  return { submissions, leftOut };
}

/** A folder at the top, such as "other", holds submissions, unless it is plainly one program. */
function isGroup(path: string): boolean {
  return whatIsAt(path) === "folder" && !namesIn(path).some((name) => ENTRY_POINT.test(name));
}

function visibleNamesIn(folder: string): string[] {
  return namesIn(folder).filter((name) => !/^\.|^__pycache__$|\.disabled$/.test(name));
}

/** People also write Accepted, wrong-answer and runtime_error. */
function expectationOf(folder: string): Expectation | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  return (Object.keys(REJECTIONS) as Expectation[]).find(
    (each) => letters(each) === letters(folder),
  );
}

function rejectionsIn(verdicts: readonly Verdict[]): Verdict[] {
  return verdicts.map((verdict) => KATTIS_VERDICTS[verdict]).filter((verdict) => verdict !== "AC");
}

/** Whether a submission with these verdicts, one for each test, belongs in its folder. */
export function meetsExpectation(
  submission: SubmissionFile,
  verdicts: readonly Verdict[],
): boolean {
  const { expected } = submission;
  if (expected === undefined) return true;
  if (hasForbidden(submission, verdicts)) return false;
  const required: Verdict[] = REJECTIONS[expected];
  return (
    expected === "accepted" || rejectionsIn(verdicts).some((verdict) => required.includes(verdict))
  );
}

function hasForbidden(
  { expected, isLegacy }: SubmissionFile,
  verdicts: readonly Verdict[],
): boolean {
  if (expected === undefined) return false;
  const allowed = [...REJECTIONS[expected], ...((isLegacy && LEGACY_BESIDES[expected]) || [])];
  return rejectionsIn(verdicts).some((verdict) => !allowed.includes(verdict));
}

/**
 * Whether the remaining tests need not be run. The rejection that is expected settles it, as on a
 * judge, but every version of the format also rules out a later crash or timeout in wrong_answer, and
 * a later wrong answer in brute_force.
 */
export function isSettled(submission: SubmissionFile, verdicts: readonly Verdict[]): boolean {
  if (hasForbidden(submission, verdicts)) return true;
  const runsOn = submission.expected === "wrong_answer" || submission.expected === "brute_force";
  return !runsOn && rejectionsIn(verdicts).length > 0 && meetsExpectation(submission, verdicts);
}
