// Runs `stress` on each submission of a folder, to find the cases that a corpus lacks.
import {
  checkNotPython2,
  notRun,
  refusingPython2,
  rowOf,
  type SubmissionRow,
  unlessNotRun,
  verdictsOf,
} from "../judge/submissions.ts";
import { judgeSuite, type TestRow } from "../judge/suite.ts";
import type { Test } from "../judge/test.ts";
import type { Jury } from "../judge/jury.ts";
import { isRejection } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { formatCrashReport } from "../programs/crash_report.ts";
import { programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";
import { isSettled, type SubmissionFile } from "../testdata/submissions.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Coverage } from "./coverage.ts";
import { type Failed, wasInterrupted } from "./outcome.ts";
import type { Plan } from "./search.ts";
import { SlowReference } from "./slow_reference.ts";
import { stressProgram } from "./stress.ts";

export interface HuntOptions {
  /** The corpus. It is asked for again for each submission, since it grows. */
  tests: () => Iterable<Test>;
  /** Keeps the failure of a submission that should be rejected, and returns the case's name. */
  save?: (submission: string, failed: Failed) => Promise<string>;
  interrupt: AbortSignal;
}

function isToBeRejected({ expected }: SubmissionFile): boolean {
  return expected !== undefined && expected !== "accepted";
}

/** What a clean search did not check. */
function limitsOf({ unanswered, largestAnswered, hasSetAside }: Coverage): string {
  const bytes = largestAnswered?.test.input.length;
  return [
    bytes === undefined && "no answer was checked",
    bytes !== undefined &&
      unanswered.size > 0 &&
      `answers were compared up to ${counted(bytes, "byte")}`,
    hasSetAside && "some failures were set aside",
  ]
    .filter(Boolean)
    .join("; ");
}

/** Each submission is judged on the corpus. If it passes there, a failure is searched for. */
export async function* stressSubmissions(
  submissions: readonly SubmissionFile[],
  jury: Jury,
  plan: Plan,
  { tests, save, interrupt }: HuntOptions,
): AsyncGenerator<SubmissionRow, void> {
  const unsaved: Test[] = [];

  // A brute force is allowed to time out on the corpus's largest cases.
  const brute = jury.brute ? new SlowReference(jury) : undefined;

  async function rejectionsByCorpus(
    submission: SubmissionFile,
    command: CommandLine,
  ): Promise<TestRow[]> {
    plan.onProgress(`${escaped(submission.name)}: on the corpus`);
    const { rows } = await judgeSuite(
      refusingPython2(programOf(command, interrupt)),
      [...unsaved, ...tests()],
      jury,
      {
        answers: brute && ((test, wait) => brute.answer(test, wait)),
        isSettled: (rows) => isSettled(submission, verdictsOf(rows)),
      },
    );
    const flawed = rows.find(({ verdict }) => verdict === "DATA");
    if (flawed)
      throw new ProblemError(`the case ${escaped(flawed.name)} is at fault: ${flawed.cause ?? ""}`);
    return rows.filter(isRejection);
  }

  async function hunt(submission: SubmissionFile, command: CommandLine): Promise<SubmissionRow> {
    const { name } = submission;
    const onProgress = (text: string): void => plan.onProgress(`${escaped(name)}: ${text}`);
    // A judge runs no sanitizer, so what only they find would not reject it.
    const outcome = await stressProgram(
      command,
      jury,
      { ...plan, onProgress, sanitizes: !isToBeRejected(submission) },
      interrupt,
    );
    if (wasInterrupted(outcome)) throw new Interrupted();
    const passed = rowOf(submission, []);
    if (outcome.kind !== "failed") return { ...passed, remark: limitsOf(outcome.coverage) };
    const { failure, file = "", unstable, crash } = outcome;
    const { verdict, test } = failure;
    checkNotPython2(crash.report);
    const remark = [
      `found: ${counted(test.input.length, "byte")}`,
      unstable && "unstable",
      verdict === "TLE" && failure.cause,
      crash.report && formatCrashReport(crash.report),
    ]
      .filter(Boolean)
      .join("; ");
    const caught = { remark, ...rowOf(submission, [{ verdict, name: file }]) };
    if (!isToBeRejected(submission) || caught.verdict === "not run") return caught;
    if (save) {
      try {
        return { ...caught, test: await save(name, outcome), remark: `${remark}; saved` };
      } catch (error) {
        // A case needs its answer, and a brute force may be too slow for an input that causes a
        // timeout.
        if (!(error instanceof ProblemError && error.reason === "time")) throw error;
        return { ...passed, remark: `${verdict} on ${escaped(file)}, not saved: ${error.message}` };
      }
    }
    if (failure.answeredBy) unsaved.push({ ...test, name: file });
    return caught;
  }

  /**
   * Judges a submission on the corpus, and searches if it passes. `earlier` is the result of a
   * search already made.
   */
  async function judged(
    submission: SubmissionFile,
    earlier?: SubmissionRow,
  ): Promise<SubmissionRow> {
    const row = await unlessNotRun(submission, jury, async (command) => {
      const rejections = await rejectionsByCorpus(submission, command);
      if (rejections.length > 0) return rowOf(submission, rejections);
      return earlier ?? hunt(submission, command);
    });
    return row instanceof CannotRun ? notRun(submission, row) : row;
  }

  /** A wrong submission that is not caught comes last, since a case found for a later one may catch it. */
  async function* huntAll(group: readonly SubmissionFile[]): AsyncGenerator<SubmissionRow, void> {
    const missed = new Map<SubmissionFile, SubmissionRow>();
    for (const submission of group) {
      const row = await judged(submission);
      if (isToBeRejected(submission) && row.verdict === "AC") missed.set(submission, row);
      else yield row;
    }
    for (const [submission, row] of missed) yield await judged(submission, row);
  }

  yield* huntAll(submissions.filter(isToBeRejected));
  yield* huntAll(submissions.filter((submission) => !isToBeRejected(submission)));
}
