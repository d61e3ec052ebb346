// `stress` on each submission of a folder, to complete a corpus.
import { notRun, type SubmissionRow, tryToBuild } from "../judge/submissions.ts";
import { judgeSuite, type TestRow } from "../judge/suite.ts";
import type { Test } from "../judge/test.ts";
import type { Jury } from "../judge/verdict.ts";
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

/** What keeps a clean search from being a full pass. */
function limitsOf({ unanswered, largestAnswered, timeouts, hasClashed }: Coverage): string {
  const bytes = largestAnswered?.test.input.length;
  return [
    bytes === undefined && "no answer was checked",
    bytes !== undefined &&
      unanswered > 0 &&
      `answers were compared up to ${counted(bytes, "byte")}`,
    (timeouts.batches + timeouts.once > 0 || hasClashed) && "some failures were set aside",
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

  async function hunt(
    { name, expected }: SubmissionFile,
    command: CommandLine,
  ): Promise<Pick<SubmissionRow, "verdict" | "test" | "remark">> {
    const isToBeRejected = expected !== undefined && expected !== "accepted";
    plan.onProgress(`${escaped(name)}: on the corpus`);
    const isRejection = ({ verdict }: TestRow): boolean => verdict !== "AC" && verdict !== "DATA";
    const { rows } = await judgeSuite(
      programOf(command, interrupt),
      [...unsaved, ...tests()],
      jury,
      { isSettled: (rows) => rows.some(isRejection) },
    );
    const rejection = rows.find(isRejection);
    if (rejection) return { verdict: rejection.verdict, test: rejection.name };

    const onProgress = (text: string): void => plan.onProgress(`${escaped(name)}: ${text}`);
    // A judge runs no sanitizer, so what only they find would not reject it.
    const { findings } = await stressProgram(
      command,
      problem,
      jury,
      { ...plan, onProgress, sanitizes: !isToBeRejected },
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
    if (!isToBeRejected) return { verdict, test: file, remark };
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

  const rank = ({ expected }: SubmissionFile): number =>
    Number(expected === undefined || expected === "accepted");
  for (const submission of submissions.toSorted((a, b) => rank(a) - rank(b))) {
    const { name, path, expected = null } = submission;
    const command = tryToBuild(path, jury);
    if (command instanceof CannotRun) yield notRun(submission, command);
    else {
      const result = await hunt(submission, command);
      const ok = expected === null || (expected === "accepted") === (result.verdict === "AC");
      yield { name, expected, ...result, ok };
    }
  }
}
