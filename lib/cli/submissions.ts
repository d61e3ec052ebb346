// What `judge` and `stress` do when they are given a folder of submissions.
import { basename, extname } from "node:path";
import { nameForTest, takenNames } from "../cases/case_names.ts";
import { type FolderOptions, judgeSubmissions, type SubmissionRow } from "../judge/submissions.ts";
import type { TestRow } from "../judge/suite.ts";
import { caseTests } from "../judge/case_tests.ts";
import { NoPass } from "../judge/evidence.ts";
import type { Test } from "../judge/test.ts";
import type { Jury } from "../judge/jury.ts";
import type { Problem } from "../machine/problem.ts";
import { saveFailure } from "../stress/save_failure.ts";
import type { Plan } from "../stress/search.ts";
import type { Failed } from "../stress/outcome.ts";
import { stressSubmissions } from "../stress/stress_submissions.ts";
import type { SubmissionFile } from "../testdata/submissions.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import {
  huntedSummary,
  judgedSummary,
  submissionsJson,
  tableHeading,
  tableRow,
} from "./reports/submissions.ts";
import { print, printJson, progress, warn } from "./terminal.ts";
import { corporaOf, workspaceToWrite } from "./workspace.ts";

async function printRows(
  submissions: readonly SubmissionFile[],
  rows: AsyncIterable<SubmissionRow>,
  jury: Jury,
  json = false,
): Promise<SubmissionRow[]> {
  const all = [];
  for await (const row of rows) {
    all.push(row);
    progress("");
    if (!json) print(tableRow(submissions, row));
  }
  // An expected WA counts towards a pass just as an AC does, so it needs the same proof that the
  // jury works.
  const needsAnswers = all.some(({ verdict }) => verdict === "AC" || verdict === "WA");
  if (needsAnswers && jury.evidence.compared === 0)
    throw new NoPass("no answer was checked, as there is no reference. Add one with --brute.");
  if (needsAnswers || all.every(({ ok }) => ok)) jury.evidence.checkPass();
  else jury.evidence.checkRejections();
  if (json) printJson(submissionsJson(all));
  return all;
}

/** True if each submission gets what its folder says, and no test is at fault. */
export async function judgeFolder(
  submissions: readonly SubmissionFile[],
  tests: readonly Test[],
  jury: Jury,
  { json, ...options }: Omit<FolderOptions, "onTest"> & { json?: boolean },
): Promise<boolean> {
  const faultyTests = new Set<string>();
  function onTest(submission: string, { name, verdict, cause = "" }: TestRow): void {
    progress(`${escaped(submission)}: ${escaped(name)}`);
    if (verdict === "DATA")
      faultyTests.add(`The test ${escaped(name)} is at fault, so this is no pass: ${cause}`);
  }
  if (!json) print(tableHeading(submissions, true));
  const rows = await printRows(
    submissions,
    judgeSubmissions(submissions, tests, jury, { ...options, onTest }),
    jury,
    json,
  );
  if (!json) print(...judgedSummary(rows, tests.length - faultyTests.size, options.timeMultiplier));
  for (const fault of faultyTests) warn(fault);
  return faultyTests.size === 0 && rows.every(({ ok }) => ok);
}

/** True if every rejected submission is caught, and no accepted one. */
export async function stressFolder(
  call: Invocation,
  submissions: readonly SubmissionFile[],
  jury: Jury,
  plan: Plan,
  { json, save: prefix, interrupt }: { json?: boolean; save?: string; interrupt: AbortSignal },
): Promise<boolean> {
  const { problem } = jury;
  async function save(problem: Problem, submission: string, failed: Failed): Promise<string> {
    const workspace = workspaceToWrite(call);
    const stem = basename(submission, extname(submission));
    const name = nameForTest(`${prefix ?? ""}-${stem}`, takenNames(workspace, problem));
    await saveFailure(workspace, problem, name, failed, submission);
    return name;
  }
  const tests = (): Iterable<Test> =>
    problem ? caseTests(corporaOf(call, problem), problem, plan.extreme) : [];
  if (!json) print(tableHeading(submissions, false));
  const hunts = stressSubmissions(submissions, jury, plan, {
    tests,
    save: problem && prefix ? (submission, failed) => save(problem, submission, failed) : undefined,
    interrupt,
  });
  const rows = await printRows(submissions, hunts, jury, json);
  if (!json) print(...huntedSummary(rows, plan.seed));
  return rows.every(({ ok }) => ok);
}
