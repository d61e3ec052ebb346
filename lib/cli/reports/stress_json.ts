import { extremeIn } from "../../judge/suite.ts";
import { stderrWorthShowing } from "../../judge/verdict.ts";
import { formatCrashReport } from "../../programs/crash_report.ts";
import { causes, type Hunted } from "./stress.ts";

/** What `stress --json` prints. */
export function findingsJson(hunted: Hunted): object {
  const { contestant, findings, seed, file, autopsy } = hunted;
  const { failure, unstable, diagnosis, cutShort } = findings;
  const always = {
    seed,
    runs: contestant.runs,
    interrupted: cutShort === "interrupt",
    file,
    complaint: autopsy.complaint && formatCrashReport(autopsy.complaint),
  };
  if (!failure) return { verdict: cutShort ? "INTERRUPTED" : "AC", ...always };
  const mistake = diagnosis?.mistakes.length === 1 ? diagnosis.mistakes[0].id : null;
  const { megabytes } = failure.execution;
  return {
    verdict: unstable ? "UNSTABLE" : failure.verdict,
    ...always,
    cause: failure.cause ?? null,
    input: failure.input,
    expected: failure.expected,
    actual: failure.actual.slice(0, failure.expected.length + (1 << 16)),
    stderr: stderrWorthShowing(failure, failure.execution),
    peakMegabytes: megabytes && Math.ceil(megabytes),
    datasets: failure.datasets.length,
    minimal: !cutShort && !unstable,
    shrinkingRuns: findings.shrinkingRuns,
    extreme: extremeIn(contestant.problem, failure.datasets) ?? null,
    mistake,
    fits: mistake && (diagnosis?.fitsAll ? "every failure" : "this input"),
    notes: causes(hunted),
  };
}
