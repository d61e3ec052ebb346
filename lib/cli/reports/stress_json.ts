import type { Findings } from "../../judge/hunt.ts";
import { needsStderr } from "../../judge/rows.ts";
import { extremeIn } from "../../judge/suite.ts";
import type { Subject } from "../../judge/trial.ts";

/** What `stress --json` prints. */
export function findingsJson(subject: Subject, findings: Findings, seed: number): object {
  const { failure, unstable, diagnosis, cutShort } = findings;
  const always = { seed, runs: subject.runs, interrupted: cutShort === "interrupt" };
  if (!failure) return { verdict: cutShort ? "INTERRUPTED" : "AC", ...always };
  const mistake = diagnosis?.mistakes.length === 1 ? diagnosis.mistakes[0].id : null;
  return {
    verdict: unstable ? "UNSTABLE" : failure.verdict,
    ...always,
    cause: failure.cause ?? null,
    input: failure.input,
    expected: failure.expected,
    actual: failure.actual.slice(0, failure.expected.length + (1 << 16)),
    ...(needsStderr(failure, failure.execution) && { stderr: failure.execution.stderr }),
    datasets: failure.datasets.length,
    minimal: !cutShort && !unstable,
    extreme: extremeIn(subject.problem, failure.datasets) ?? null,
    mistake,
    fits: mistake && (diagnosis?.fitsAll ? "every failure" : "this input"),
  };
}
