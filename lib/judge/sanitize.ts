import { buildCommand } from "../programs/build_command.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import type { CrashReport } from "../programs/crash_report.ts";
import { type Program, programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";
import type { Jury } from "./jury.ts";
import type { TestResult } from "./verdict.ts";

/** These options make an abort print a trace too, and ignore leaks, which are no fault in a contest. */
const SETTINGS = {
  ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
  UBSAN_OPTIONS: "print_stacktrace=1",
};
/** A build with sanitizers is about this much slower. */
const SLOWDOWN = 3;

/** The crash behind a failure, if one was found, and a note if the sanitizers could not be used. */
export interface CrashExplanation {
  report?: CrashReport;
  note?: string;
}

export const NO_SANITIZERS =
  "It could not be built with sanitizers here, so they have not checked it.";

/**
 * Gives the program built with sanitizers, which runs with more time and no memory limit. It gives
 * nothing unless the program is C or C++ source.
 */
export type SanitizedBuild = () => Promise<Program | undefined>;

/** The build is made only when it is first asked for. */
export function withSanitizers(typed: string, interrupt: AbortSignal): SanitizedBuild {
  let building: Promise<CommandLine> | undefined;
  return async () => {
    const built = await (building ??= buildCommand(typed, {
      variant: "sanitizers",
      cancel: interrupt,
    }));
    if (!built.variant) return undefined;
    const program = programOf(built, interrupt, SETTINGS);
    return (input, options) =>
      program(input, { ...options, seconds: SLOWDOWN * options.seconds, megabytes: undefined });
  };
}

/** Gives a failure's crash report. If that names no line, C or C++ is run again under sanitizers. */
export async function explainCrash(
  { verdict, test, execution }: TestResult,
  { seconds, inputFile }: Pick<Jury, "seconds" | "inputFile">,
  sanitized: SanitizedBuild,
): Promise<CrashExplanation> {
  const own = execution.crashReport;
  // A thread may die of an exception while its program exits with 0. If the output is right, that
  // is not reported.
  const crash = verdict === "RTE" || verdict === "WA" || own?.isSanitizer ? own : undefined;
  if (crash?.place || (verdict !== "RTE" && verdict !== "WA")) return { report: crash };
  try {
    const program = await sanitized();
    if (!program) return { report: crash };
    const { crashReport } = await program(test.input, { seconds, inputFile, outputBytes: 1 << 26 });
    return { report: crashReport ?? crash };
  } catch (error) {
    if (error instanceof Interrupted) return { report: crash };
    if (!(error instanceof CannotRun)) throw error;
    return {
      report: crash,
      note: NO_SANITIZERS,
    };
  }
}
