import { extremeIn } from "../../judge/test.ts";
import { stderrWorthShowing } from "../../judge/verdict.ts";
import { formatCrashReport } from "../../programs/crash_report.ts";
import type { Findings } from "../../stress/stress.ts";
import { causes } from "./stress.ts";
import { cleanNotes } from "./stress_clean.ts";

/** What `stress --json` prints. */
export function findingsJson(findings: Findings): object {
  const { submission, plan, failure, unstable, diagnosis, cutShort, file, crash } = findings;
  const always = {
    seed: plan.seed,
    runs: submission.runs,
    interrupted: cutShort === "interrupt",
    file,
    complaint: crash.report && formatCrashReport(crash.report),
  };
  if (!failure)
    return { verdict: cutShort ? "INTERRUPTED" : "AC", ...always, notes: cleanNotes(findings) };
  const mistake = diagnosis?.mistakes.length === 1 ? diagnosis.mistakes[0].id : null;
  const { megabytes } = failure.execution;
  return {
    verdict: unstable ? "UNSTABLE" : failure.verdict,
    ...always,
    cause: failure.cause ?? null,
    input: failure.test.input.toString(),
    expected: failure.answeredBy ? failure.expected : null,
    actual: failure.actual.slice(0, failure.expected.length + (1 << 16)),
    stderr: stderrWorthShowing(failure),
    peakMegabytes: megabytes && Math.ceil(megabytes),
    datasets: failure.test.datasets.length,
    foundFile: findings.foundFile,
    minimal: findings.isMinimal,
    shrinkingRuns: findings.shrinkingRuns,
    extreme: extremeIn(submission.problem, failure.test.datasets) ?? null,
    mistake,
    fits: mistake && (diagnosis?.fitsAll ? "every failure" : "this input"),
    notes: causes(findings),
  };
}
