// `stress` on each submission of a folder, to complete a corpus.
import { notRun, type SubmissionRow, tryToBuild } from "../judge/submissions.ts";
import { judgeSuite } from "../judge/suite.ts";
import type { Test } from "../judge/test.ts";
import { isRejection, type Jury } from "../judge/verdict.ts";
import { ProblemError } from "../machine/errors.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { formatCrashReport } from "../programs/crash_report.ts";
import { programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";
import type { SubmissionFile } from "../testdata/submissions.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Coverage } from "./coverage.ts";
import type { Plan } from "./search.ts";
import type { Searchable } from "./searchable.ts";
import { type Findings, stressProgram } from "./stress.ts";

export interface HuntOptions {
  /** The corpus. It is asked for again for each submission, since it grows. */
  tests: () => Iterable<Test>;
  /** Keeps the failure of a submission that should be rejected, and returns the case's name. */
  save?: (submission: string, findings: Findings) => Promise<string>;
  interrupt: AbortSignal;
}

type Outcome = Pick<SubmissionRow, "verdict" | "test" | "remark">;

function isToBeRejected({ expected }: SubmissionFile): boolean {
  return expected !== undefined && expected !== "accepted";
}

function rowOf({ name, expected }: SubmissionFile, outcome: Outcome): SubmissionRow {
  const ok = expected === undefined || (expected === "accepted") === (outcome.verdict === "AC");
  return { name, expected: expected ?? null, ...outcome, ok };
}

/** What keeps a clean search from being a full pass. */
function limitsOf({ unanswered, largestAnswered, hasSetAside }: Coverage): string {
  const bytes = largestAnswered?.test.input.length;
  return [
    bytes === undefined && "no answer was checked",
    bytes !== undefined &&
      unanswered > 0 &&
      `answers were compared up to ${counted(bytes, "byte")}`,
    hasSetAside && "some failures were set aside",
  ]
    .filter(Boolean)
    .join("; ");
}

/** A rejected submission is `ok` once it is caught, and an accepted one while it is not. */
export async function* stressSubmissions(
  submissions: readonly SubmissionFile[],
  problem: Searchable,
  jury: Jury,
  plan: Plan,
  { tests, save, interrupt }: HuntOptions,
): AsyncGenerator<SubmissionRow, void> {
  const unsaved: Test[] = [];

  async function rejectionByCorpus(
    name: string,
    command: CommandLine,
  ): Promise<Outcome | undefined> {
    plan.onProgress(`${escaped(name)}: on the corpus`);
    const { rows } = await judgeSuite(
      programOf(command, interrupt),
      [...unsaved, ...tests()],
      jury,
      { isSettled: (rows) => rows.some(isRejection) },
    );
    const rejection = rows.find(isRejection);
    return rejection && { verdict: rejection.verdict, test: rejection.name };
  }

  async function hunt(submission: SubmissionFile, command: CommandLine): Promise<Outcome> {
    const { name } = submission;
    const onProgress = (text: string): void => plan.onProgress(`${escaped(name)}: ${text}`);
    // A judge runs no sanitizer, so what only they find would not reject it.
    const { findings } = await stressProgram(
      command,
      problem,
      jury,
      { ...plan, onProgress, sanitizes: !isToBeRejected(submission) },
      interrupt,
    );
    const { failure, file = "", unstable, crash } = findings;
    if (findings.cutShort === "interrupt") throw new Interrupted();
    if (!failure) return { verdict: "AC", test: null, remark: limitsOf(findings.coverage) };
    const { verdict, test } = failure;
    const remark = [
      `found: ${counted(test.input.length, "byte")}`,
      unstable && "unstable",
      crash.report && formatCrashReport(crash.report),
    ]
      .filter(Boolean)
      .join("; ");
    if (!isToBeRejected(submission)) return { verdict, test: file, remark };
    if (save) {
      try {
        return { verdict, test: await save(name, findings), remark: `${remark}; saved` };
      } catch (error) {
        // A case needs its answer, and a brute force may not get through what a timeout takes.
        if (!(error instanceof ProblemError && error.isTimeout)) throw error;
        return {
          verdict: "AC",
          test: null,
          remark: `${verdict} on ${escaped(file)}, not saved: ${error.message}`,
        };
      }
    }
    if (failure.answeredBy) unsaved.push({ ...test, name: file });
    return { verdict, test: file, remark };
  }

  /** Those that it misses come last, since a case that is found for a later one may catch them. */
  async function* huntAll(group: readonly SubmissionFile[]): AsyncGenerator<SubmissionRow, void> {
    const missed = [];
    for (const submission of group) {
      const command = tryToBuild(submission.path, jury);
      if (command instanceof CannotRun) {
        yield notRun(submission, command);
        continue;
      }
      const outcome =
        (await rejectionByCorpus(submission.name, command)) ?? (await hunt(submission, command));
      if (isToBeRejected(submission) && outcome.verdict === "AC")
        missed.push({ submission, command, outcome });
      else yield rowOf(submission, outcome);
    }
    for (const { submission, command, outcome } of missed)
      yield rowOf(submission, (await rejectionByCorpus(submission.name, command)) ?? outcome);
  }

  yield* huntAll(submissions.filter(isToBeRejected));
  yield* huntAll(submissions.filter((submission) => !isToBeRejected(submission)));
}
