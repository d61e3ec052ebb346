// What `judge` and `stress` share: from their flags to a submission, and to what it is held to.
import { type Jury, TIME_LIMIT } from "../judge/jury.ts";
import { caseTests, dataTest, type Skipped, type Test } from "../judge/test.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { findShape } from "../machine/recipe.ts";
import { finalState } from "../machine/solve.ts";
import { underTimeLimit } from "../machine/time_limit.ts";
import { watchBuilds } from "../programs/cache.ts";
import { randomFor } from "../stress/random_tests.ts";
import { explainReferenceFault } from "../stress/reference_fault.ts";
import { isFolder } from "../system/files.ts";
import { interruptible } from "../system/interrupt.ts";
import { type JudgeData, withData } from "../testdata/judge_data.ts";
import {
  expectingSomething,
  listSubmissions,
  type SubmissionFile,
} from "../testdata/submissions.ts";
import { escaped } from "../text/visible.ts";
import { flag, type Values } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { progress, warn, warnOfLeftOut } from "./terminal.ts";
import { corporaOf } from "./workspace.ts";

export const JUDGING_FLAGS = {
  command: flag.text(
    "-c, --command PROGRAM",
    "a source file, a program, a shell command, or a folder of submissions",
  ),
  "time-limit": flag.seconds("-t, --time-limit SECONDS", `for each run (default ${TIME_LIMIT})`),
  memory: flag.integer("-m, --memory MB", "stop a run that uses more (Linux only)", 1),
  dir: flag.text("-d, --dir DATA", "judge data or a problem package: a folder or a zip"),
  checker: flag.text(
    "--checker PROGRAM",
    "decides if an output is right, as for testlib or Kattis",
  ),
  tolerance: flag.tolerance("accept numbers within this absolute or relative error"),
  tokens: flag.on("--tokens", "accept any whitespace between tokens"),
  extreme: flag.on("--extreme", "also use input that is legal but that judges may not use"),
  json: flag.on("--json", "print the result as JSON"),
};

export type JudgingFlags = Values<typeof JUDGING_FLAGS>;

/** The submissions of the folder that -c names, or with no -c those of the package. */
export function submissionsFor(
  { command }: JudgingFlags,
  data?: JudgeData,
): SubmissionFile[] | undefined {
  const { submissions: own, isLegacy } = data?.package ?? {};
  if (!command && data?.package && !own)
    throw new UsageError("the package has no submissions; give a program with -c");
  const source = command ?? own;
  if (typeof source !== "string") return source && expectingSomething(source);
  if (!isFolder(source)) return undefined;
  const { submissions, leftOut } = listSubmissions(source);
  for (const note of leftOut) warn(note);
  if (submissions.length === 0)
    throw new UsageError(`there is no submission in ${escaped(command ?? "the package")}`);
  if (submissions[0].isImplied)
    warn("No folder such as wrong_answer/ says otherwise, so every submission must be accepted.");
  return submissions.map((submission) => ({ ...submission, isLegacy }));
}

export function programNamed({ command }: JudgingFlags): string {
  if (command?.trim()) return command.trim();
  throw new UsageError("-c PROGRAM is missing: a source file or a command, as in -c mine.cpp");
}

/** A signal that we catch waits for a problem file's code, so a plain endless loop is looked for first. */
function lookForEndlessLoop(problem: Problem): void {
  try {
    const dataset = findShape(problem, "tiny").make(randomFor(0, 0));
    if (!problem.solution) underTimeLimit(problem, () => finalState(problem, dataset));
  } catch (error) {
    // Any other fault comes again, where there is more to say of it.
    if (!(error instanceof ProblemError) || error.isTimeout) throw error;
  }
}

/** Runs work that starts programs, with the judge data of -d if that is given, until Ctrl-C. */
export async function judging<T>(
  problem: Problem | undefined,
  dir: string | undefined,
  work: (data: JudgeData | undefined, interrupt: AbortSignal) => Promise<T>,
): Promise<T> {
  if (problem?.withTimeLimit) lookForEndlessLoop(problem);
  watchBuilds((titles) =>
    progress(titles.length > 0 ? escaped(`building ${titles.join(", ")}`) : ""),
  );
  return interruptible((interrupt) =>
    dir === undefined
      ? work(undefined, interrupt)
      : withData(dir, interrupt, (data) => work(data, interrupt)),
  ).catch(explainReferenceFault);
}

/** The judge data, or else the cases. Without a reference, only those with an answer file. */
export function testsToJudge(
  call: Invocation,
  { problem, reference }: Jury,
  data: JudgeData | undefined,
  withExtreme: boolean,
  skipped?: Skipped,
): Iterable<Test> {
  const cases = problem ? caseTests(corporaOf(call, problem), problem, withExtreme, skipped) : [];
  const tests = data?.tests.map(dataTest) ?? cases;
  warnOfLeftOut(data?.leftOut ?? []);
  if (reference) return tests;
  const all = [...tests];
  const unanswered = all.filter(({ answer }) => !answer);
  if (unanswered.length === all.length) {
    const missing = problem
      ? `${problem.name} has neither solution nor answer`
      : "PROBLEM is missing";
    throw new UsageError(`${missing}, and there is no answer file to go by`);
  }
  warnOfLeftOut(
    unanswered.map(
      ({ name, file }) => `Left out ${escaped(data ? file : name)}: it has no answer file.`,
    ),
  );
  return all.filter(({ answer }) => answer);
}

export function warnOfLetterCase(): void {
  warn(
    "warning: the letter case of the output differs. This problem accepts that; not all judges do.",
  );
}
