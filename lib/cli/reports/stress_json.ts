import { extremeIn } from "../../judge/test.ts";
import { stderrWorthShowing } from "../../judge/verdict.ts";
import { formatCrashReport } from "../../programs/crash_report.ts";
import { type Failed, isMinimal, type Outcome, wasInterrupted } from "../../stress/outcome.ts";
import { causes } from "./stress.ts";
import { cleanNotes } from "./stress_clean.ts";

function failureJson(failed: Failed): object {
  const { submission, failure, diagnosis, crash } = failed;
  const { test, execution } = failure;
  const mistake = diagnosis?.mistakes.length === 1 ? diagnosis.mistakes[0].id : null;
  return {
    file: failed.file,
    complaint: crash.report && formatCrashReport(crash.report),
    cause: failure.cause ?? null,
    input: test.input.toString(),
    expected: failure.answeredBy ? failure.expected : null,
    actual: failure.actual.slice(0, failure.expected.length + (1 << 16)),
    stderr: stderrWorthShowing(failure),
    peakMegabytes: execution.megabytes && Math.ceil(execution.megabytes),
    datasets: submission.problem ? test.datasets.length : 1,
    foundFile: failed.foundFile,
    edits: test.generated?.edits ?? [],
    minimal: isMinimal(failed),
    shrinkingRuns: failed.shrinking.runs,
    extreme: (submission.problem && extremeIn(submission.problem, test.datasets)) ?? null,
    mistake,
    fits: mistake && (diagnosis?.fitsAll ? "every failure" : "this input"),
    notes: causes(failed),
  };
}

/** What `stress --json` prints. */
export function outcomeJson(outcome: Outcome): object {
  const { plan, submission, coverage } = outcome;
  const always = {
    seed: plan.seed,
    runs: submission.runs,
    interrupted: wasInterrupted(outcome),
  };
  if (outcome.kind === "failed") {
    const verdict = outcome.unstable ? "UNSTABLE" : outcome.failure.verdict;
    return { verdict, ...always, ...failureJson(outcome) };
  }
  const survived = outcome.kind === "passed" ? outcome.survived : undefined;
  const report = survived?.result.execution.crashReport;
  return {
    verdict: outcome.kind === "passed" ? "AC" : "INTERRUPTED",
    ...always,
    compared: coverage.compared.size,
    edits: coverage.largestAnswered?.test.generated?.edits ?? [],
    file: survived?.file,
    complaint: report && formatCrashReport(report),
    notes: cleanNotes(outcome),
  };
}
