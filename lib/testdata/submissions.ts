// A folder of submissions, and what the Kattis problem package format expects of each.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isProgramSource } from "../programs/build_command.ts";
import { languageOf } from "../programs/languages.ts";
import { firstLineOf, ownInterpreter } from "../programs/shebang.ts";
import { isFile, isFolder, namesIn, whatIsAt } from "../system/files.ts";
import { ifPossible } from "../system/system_error.ts";
import { cleanText } from "../text/encoding.ts";
import { escaped } from "../text/visible.ts";
import type { JudgeData } from "./judge_data.ts";
import { isMapping, parseMapping } from "./yaml.ts";

/** Files with these names are never submissions. */
const NO_PROGRAM =
  /^(readme|licen[cs]e|copying|notes|makefile)$|\.(md|txt|pdf|tex|h|hpp|class|o|pyc|in|ans|out|log)$/i;

const RULES_FILE = "submissions.yaml";
/** These keys of that file say nothing about a verdict. */
const HARMLESS_RULES = ["authors", "model_solution", "language", "use_for_time_limit"];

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

/** For each folder, the rejections that a submission may get. It must get at least one of them. */
const REJECTIONS = {
  accepted: [],
  wrong_answer: ["WA"],
  time_limit_exceeded: ["TLE"],
  run_time_error: ["RTE"],
  rejected: ["WA", "TLE", "RTE"],
  brute_force: ["TLE", "RTE"],
} satisfies Record<string, Verdict[]>;
export type Expectation = keyof typeof REJECTIONS;

/** The legacy format also allows these verdicts, alongside the one that is required. */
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
  /** What it needs and stackgrid does not support. A rejection may then not be its own fault. */
  lacks?: string;
  /** Why it cannot be judged at all. */
  whyNotRun?: string;
  /** Whether a derived time limit must be long enough for its slowest run. */
  boundsTimeLimit?: boolean;
}

/** Whether a script's #! line asks for Python 2, and it will run under Python 3 all the same. */
function lacksPython2(path: string): boolean {
  if (languageOf(path)?.name !== "Python 3" || !isFile(path)) return false;
  return /^#!.*\b(python|pypy)2/.test(firstLineOf(path)) && ownInterpreter(path).length === 0;
}

/** From 2023-07 on, every submission that may not time out bounds the limit, not only the accepted. */
function boundsTimeLimit({ expected }: SubmissionFile, isLegacy = true): boolean {
  return (
    expected === "accepted" ||
    (!isLegacy && (expected === "wrong_answer" || expected === "run_time_error"))
  );
}

/** Whether a pattern of submissions.yaml, with `*` and `{a,b}`, matches a name or a folder above it. */
function matchesGlob(glob: string, name: string): boolean {
  const syntax: Partial<Record<string, string>> = { "*": "[^/]*", "{": "(", ",": "|", "}": ")" };
  const pattern = glob.replace(/\/$/, "").replace(/\W/g, (sign) => syntax[sign] ?? `\\${sign}`);
  return ifPossible(() => new RegExp(`^(${pattern})(/|$)`).test(name)) ?? false;
}

/** Applies a folder's submissions.yaml. Its own rules for verdicts are not supported. */
async function withRules(folder: string, submissions: SubmissionFile[]): Promise<SubmissionFile[]> {
  const path = join(folder, RULES_FILE);
  if (!isFile(path)) return submissions;
  const globs = await parseMapping(cleanText(readFileSync(path)), (place, why) => {
    throw new UsageError(escaped(`${RULES_FILE}${place}: ${why}`));
  });
  return submissions.map((submission) => {
    const rules = Object.entries(globs).flatMap(([glob, value]) =>
      matchesGlob(glob, submission.name) && isMapping(value) ? Object.entries(value) : [],
    );
    const unsupported = rules.find(([key]) => !HARMLESS_RULES.includes(key))?.[0];
    const given = new Map(rules);
    const use = given.get("use_for_time_limit") ?? true;
    return {
      ...submission,
      boundsTimeLimit: use === true ? submission.boundsTimeLimit : use === "lower",
      lacks: given.get("language") === "python2" ? "Python 2" : submission.lacks,
      whyNotRun:
        unsupported &&
        escaped(`${RULES_FILE} sets ${unsupported} for it, which stackgrid does not support`),
    };
  });
}

/** If no submission has an expected verdict, all must be accepted. Otherwise nothing could fail. */
function withImpliedExpectations(submissions: SubmissionFile[]): SubmissionFile[] {
  if (submissions.some(({ expected }) => expected)) return submissions;
  return submissions.map((each) => ({ ...each, expected: "accepted", isImplied: true }));
}

/** The submissions of the folder that -c names, or with no -c those of the package. */
export async function submissionsFor(
  command: string | undefined,
  given: JudgeData["package"],
  warn: (warning: string) => void,
): Promise<SubmissionFile[] | undefined> {
  const { submissions: own, isLegacy } = given ?? {};
  if (!command && given && !own)
    throw new UsageError("the package has no submissions; give a program with -c");
  const source = command ?? own;
  const inPackage = (each: SubmissionFile): SubmissionFile => ({
    ...each,
    isLegacy,
    lacks: each.lacks ?? (lacksPython2(each.path) ? "Python 2" : given?.lacks?.(each.path)),
    boundsTimeLimit: boundsTimeLimit(each, isLegacy),
  });
  if (typeof source !== "string") return source && withImpliedExpectations(source).map(inPackage);
  if (!isFolder(source)) return undefined;
  const { submissions, leftOut } = listSubmissions(source);
  for (const note of leftOut) warn(note);
  if (submissions.length === 0)
    throw new UsageError(`there is no submission in ${escaped(command ?? "the package")}`);
  if (submissions[0].isImplied)
    warn("No folder such as wrong_answer/ says otherwise, so every submission must be accepted.");
  return withRules(submissionsFolder(source), submissions.map(inPackage));
}

/** The user may name a package in place of its submissions/. */
function submissionsFolder(given: string): string {
  const isPackage = ["problem.yaml", "submissions"].every((name) => namesIn(given).includes(name));
  return isPackage ? join(given, "submissions") : given;
}

/** The submissions in a folder, and a sentence for each other thing in it that may be a program. */
export function listSubmissions(given: string): {
  submissions: SubmissionFile[];
  leftOut: string[];
} {
  const folder = submissionsFolder(given);
  const listAll = (group: string, expected?: Expectation): SubmissionFile[] =>
    visibleNamesIn(join(folder, group)).flatMap((each) => {
      const name = group + each;
      const path = join(folder, name);
      if (group === "" && !expected && (expectationOf(name) || isGroup(path)) && isFolder(path))
        return listAll(`${name}/`, expectationOf(name));
      const isNoProgram = name === RULES_FILE || (NO_PROGRAM.test(each) && !isFolder(path));
      return isNoProgram ? [] : { name, path, expected };
    });

  const submissions: SubmissionFile[] = [];
  const leftOut: string[] = [];
  const all = withImpliedExpectations(listAll("", expectationOf(basename(resolve(folder)))));
  for (const submission of all) {
    const { name, path, expected } = submission;
    // A submission with an expected verdict stays even if it cannot be run, so that the run fails.
    if (expected || isProgramSource(path)) submissions.push(submission);
    else if (isFolder(path))
      leftOut.push(escaped(`Left out ${name}: it does not hold one program.`));
    else leftOut.push(escaped(`Left out ${name}: stackgrid does not know its language.`));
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
 * Whether the remaining tests can be skipped. As on a judge, the expected rejection usually settles
 * a submission. Those in wrong_answer and brute_force run on, because a later test could still give
 * a verdict that their folder forbids.
 */
export function isSettled(submission: SubmissionFile, verdicts: readonly Verdict[]): boolean {
  if (hasForbidden(submission, verdicts)) return true;
  const runsOn = submission.expected === "wrong_answer" || submission.expected === "brute_force";
  return !runsOn && rejectionsIn(verdicts).length > 0 && meetsExpectation(submission, verdicts);
}
