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

export interface Sanitized {
  /** On how many inputs they ran to the end. */
  sanitized: number;
  /** The build that `failure` is of. */
  submission: Submission;
  failure?: StressResult;
  /** A finding that the program survived with an output known to be right, such as a hash that overflows. */
  harmless?: StressResult;
}

/** Runs some of the largest inputs that passed under the sanitizers, up to the first fault. */
export async function findWithSanitizers(
  usual: Submission,
  program: Program,
  { largestAnswered, largest, slowest }: Coverage,
): Promise<Sanitized> {
  const submission = usual.builtAs(failingOnFindings(program));
  let sanitized = 0;
  let harmless;
  for (const passed of new Set([largestAnswered, ...largest, slowest])) {
    if (!passed) continue;
    const result = await submission.judge({ ...passed.test, answer: undefined }, undefined);
    const { verdict, execution } = result;
    if (!execution.stopped) sanitized++;
    if (verdict !== "RTE") continue;
    if (execution.exitCode !== 0 || !(passed.answeredBy ?? harmless))
      return { sanitized, submission, failure: submission.note(result) };
    harmless ??= { ...passed, execution };
  }
  return { sanitized, submission: usual, harmless };
}
