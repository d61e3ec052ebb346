// The steps of scripts/judge.mjs.
import { caseTests, type Skipped } from "../judge/case_tests.ts";
import { buildAll } from "../judge/jury.ts";
import { judgeSuite, type SuiteResult } from "../judge/suite.ts";
import { dataTest, needingAnswerFile, type Test } from "../judge/test.ts";
import { UsageError } from "../machine/errors.ts";
import { programOf } from "../programs/program.ts";
import { type Examined, examineWorst } from "../stress/examine_worst.ts";
import { explainReferenceFault } from "../stress/reference_fault.ts";
import { type SubmissionFile, submissionsFor } from "../testdata/submissions.ts";
import { findProblem } from "./catalogue.ts";
import type { Invocation } from "./invocation.ts";
import {
  buildSubmission,
  type Judging,
  type JudgingFlags,
  programNamed,
  warnOfLetterCase,
  withJury,
} from "./judging.ts";
import { noCaseToRun, rowLine } from "./reports/judge.ts";
import { judgeFolder } from "./submissions.ts";
import { print, warn } from "./terminal.ts";
import { corporaOf } from "./workspace.ts";

export { JUDGING_FLAGS } from "./judging.ts";
export { suiteJson, suiteReport } from "./reports/judge.ts";

export interface JudgeRun extends Judging {
  call: Invocation;
  flags: JudgingFlags & { jobs?: number };
  tests: Iterable<Test>;
  /** It is filled in as `tests` are read. */
  skipped: Skipped;
  /** Set if a folder of submissions is to be judged, and not one program. */
  submissions?: SubmissionFile[];
}

/** The judge data, or else the cases. With no reference, each needs an answer file. */
function testsToJudge({ jury, data }: Judging, cases: Iterable<Test>): Iterable<Test> {
  const tests = data?.tests.map(dataTest) ?? cases;
  if (jury.reference) return tests;
  const all = [...tests];
  if (all.some(({ answer }) => answer)) return all.map(needingAnswerFile);
  const why = data?.package?.whyNoAnswers;
  if (why) throw new UsageError(`there is no answer file to compare with: ${why}`);
  const missing = jury.problem
    ? `${jury.problem.name} has neither solution nor answer`
    : "PROBLEM is missing";
  throw new UsageError(`${missing}, and there is no answer file to compare with`);
}

/** Finds the problem, the jury and the tests, and calls `work` with them. */
export async function withTests<T>(
  call: Invocation,
  name: string | undefined,
  flags: JudgeRun["flags"],
  work: (run: JudgeRun) => Promise<T>,
): Promise<T> {
  if (!name && !flags.dir)
    throw new UsageError("PROBLEM is missing; it may be left out only with -d");
  const problem = name ? await findProblem(call, name) : undefined;
  return withJury(problem, flags, async (judging) => {
    const { jury, data } = judging;
    const skipped = { notStrict: 0, extreme: 0 };
    const extreme = flags.extreme ?? false;
    const cases = problem ? caseTests(corporaOf(call, problem), problem, extreme, skipped) : [];
    const tests = testsToJudge(judging, cases);
    const submissions = await submissionsFor(flags.command, data?.package, warn);
    return work({ ...judging, call, flags, tests, skipped, submissions }).catch((error: unknown) =>
      explainReferenceFault(error, jury),
    );
  });
}

/** Prints a row for each submission. True if each gets the verdict that its folder expects. */
export async function judgeEachSubmission(run: JudgeRun): Promise<boolean> {
  const { call, flags, jury, data, interrupt, submissions = [] } = run;
  const tests = [...run.tests];
  if (tests.length === 0) throw new UsageError(noCaseToRun(call, run.skipped));
  await buildAll(jury);
  const isLimitStated = (flags["time-limit"] ?? jury.problem?.limits?.seconds) !== undefined;
  const timeMultiplier = isLimitStated ? undefined : data?.package?.timeMultiplier;
  const { jobs, json } = flags;
  return judgeFolder(submissions, tests, jury, { jobs, json, timeMultiplier, interrupt });
}

/** Prints a row for each test, and looks into the worst result. */
export async function judgeProgram(run: JudgeRun): Promise<SuiteResult & { examined?: Examined }> {
  const { call, flags, jury, data, interrupt } = run;
  const building = buildSubmission(programNamed(flags), jury);
  await buildAll(jury, building);
  const command = await building;
  const suite = await judgeSuite(programOf(command, interrupt), run.tests, jury, {
    jobs: flags.jobs,
    describesAll: flags.json,
    onRow: flags.json ? undefined : (row) => print(rowLine(row)),
  });
  if (suite.rows.length === 0) throw new UsageError(noCaseToRun(call, run.skipped));
  if (suite.verdict === "AC") jury.evidence.checkPass();
  else jury.evidence.checkRejections();

  const lacks = command.source && data?.package?.lacks?.(command.source);
  if (lacks && suite.verdict === "RTE")
    throw new UsageError(
      `not judged: it crashed, perhaps because it needs ${lacks}, which stackgrid does not support`,
    );
  for (const why of data?.leftOut ?? []) warn(why);
  if (suite.rows.some((row) => row.caseDiffers)) warnOfLetterCase();
  if (flags.json) return suite;
  return { ...suite, examined: await examineWorst(command, suite, jury, interrupt) };
}
