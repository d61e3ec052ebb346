// Runs the largest inputs under the sanitizers. An array that is too small overflows only on those,
// and the usual build may still print the right output by luck.
import type { Program } from "../programs/program.ts";
import type { Coverage } from "./coverage.ts";
import type { StressResult, Submission } from "./submission.ts";

/** Makes whatever a sanitizer finds a crash, so that it is shrunk as one. */
function failingOnFindings(program: Program): Program {
  return async (input, options) => {
    const execution = await program(input, options);
    const report = execution.crashReport;
    // Deep recursion that fits the judge's stack may not fit it with the sanitizers' larger frames.
    const isFinding = report && (report.isSanitizer || execution.crash) && !report.isOutOfRoom;
    return { ...execution, crash: isFinding ? "a sanitizer's finding" : undefined };
  };
}

export interface Sanitized {
  /** On how many inputs the build with sanitizers ran to its end. */
  runs: number;
  /** A failure that only the sanitizers show, and the build in which it happened. */
  found?: { failure: StressResult; submission: Submission };
  /** An overflow that the program survived with an output known to be right, as in a hash. */
  survived?: StressResult;
}

/** Runs some of the largest inputs that passed under the sanitizers, up to the first failure. */
export async function findWithSanitizers(
  usual: Submission,
  program: Program,
  { largestAnswered, largest, slowest }: Coverage,
): Promise<Sanitized> {
  const submission = usual.builtAs(failingOnFindings(program));
  let runs = 0;
  let survived;
  for (const passed of new Set([largestAnswered, ...largest, slowest])) {
    if (!passed) continue;
    const result = await submission.judge({ ...passed.test, answer: undefined }, undefined);
    const { verdict, execution } = result;
    if (!execution.stopped) runs++;
    if (verdict !== "RTE") continue;
    const isHarmless = execution.exitCode === 0 && execution.crashReport?.isArithmetic;
    if (!isHarmless || !(passed.answeredBy ?? survived))
      return { runs, found: { submission, failure: submission.note(result) } };
    survived ??= { ...passed, execution };
  }
  return { runs, survived };
}
