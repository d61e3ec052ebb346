// An array that is too small may give the right output by luck, and only on the largest inputs.
import { parseCrashReport } from "../programs/crash_report.ts";
import type { Program } from "../programs/program.ts";
import type { Coverage } from "./coverage.ts";
import type { StressResult, Submission } from "./submission.ts";

/** Deep recursion that fits the judge's stack may not fit it with the sanitizers' larger frames. */
const NO_FAULT = /stack-overflow|out-of-memory|allocation-size/;

/** Makes whatever a sanitizer finds a crash, so that it is shrunk as one. */
function failingOnFindings(program: Program): Program {
  return async (input, options) => {
    const execution = await program(input, options);
    const report = parseCrashReport(execution.stderr);
    const isFinding =
      report && (report.isSanitizer || execution.crash) && !NO_FAULT.test(report.kind);
    return { ...execution, crash: isFinding ? "a sanitizer's finding" : undefined };
  };
}

/**
 * Runs some of the largest inputs that passed under the sanitizers, and returns the first on which
 * they find a fault. The submission then stays that build. Undefined behaviour that the program
 * survives with an output known to be right, such as a hash that overflows, is only noted.
 */
export async function findWithSanitizers(
  submission: Submission,
  sanitized: Program,
  coverage: Coverage,
): Promise<StressResult | undefined> {
  const { program, passes } = submission;
  submission.program = failingOnFindings(sanitized);
  for (const passed of new Set([coverage.largestAnswered, ...coverage.largest, coverage.slowest])) {
    if (!passed) continue;
    const result = await submission.judge({ ...passed.test, answer: undefined }, undefined);
    if (!result.execution.stopped) coverage.sanitized++;
    if (result.verdict !== "RTE") continue;
    const hasSurvived = result.execution.exitCode === 0;
    if (hasSurvived && (passed.answeredBy || submission.sanitizerPass))
      submission.sanitizerPass ??= { ...passed, execution: result.execution };
    else {
      // What the usual build passed, this one may not.
      passes.length = 0;
      return submission.note(result);
    }
  }
  submission.program = program;
  return undefined;
}
