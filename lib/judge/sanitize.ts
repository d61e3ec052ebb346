import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { buildWithSanitizers } from "../programs/compile.ts";
import { type CrashReport, parseCrashReport } from "../programs/crash_report.ts";
import { type Program, programOf } from "../programs/program.ts";
import { Interrupted } from "../system/interrupt.ts";

/** An abort gets a trace too, and a leak is no fault in a contest. */
const SETTINGS = {
  ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
  UBSAN_OPTIONS: "print_stacktrace=1",
};
/** A build with sanitizers and no optimisation is this much slower. */
const SLOWDOWN = 3;

/** What a failure says of itself, and why sanitizers could not say more if they could not. */
export interface Autopsy {
  complaint?: CrashReport;
  note?: string;
}

/** Reads a failure's standard error. C or C++ source is also run again under sanitizers. */
export async function autopsy(
  command: CommandLine,
  failure: { verdict: string; stderr: string; input: Parameters<Program>[0] },
  seconds: number,
  interrupt: AbortSignal,
): Promise<Autopsy> {
  const own = parseCrashReport(failure.stderr, command.source);
  // What a program that ended well has printed there is its own chatter, unless a sanitizer spoke.
  const crash = failure.verdict === "RTE" || own?.isSanitizer ? own : undefined;
  if (crash?.place || (failure.verdict !== "RTE" && failure.verdict !== "WA"))
    return { complaint: crash };
  try {
    const checked = buildWithSanitizers(command);
    if (!checked) return { complaint: crash };
    const limits = { seconds: SLOWDOWN * seconds, outputBytes: 1 << 26 };
    const { stderr } = await programOf(checked, interrupt, SETTINGS)(failure.input, limits);
    return { complaint: parseCrashReport(stderr, command.source) ?? crash };
  } catch (error) {
    if (error instanceof Interrupted) return { complaint: crash };
    if (!(error instanceof CannotRun)) throw error;
    return {
      complaint: crash,
      note: "It could not be built with sanitizers here, so they have not checked it.",
    };
  }
}
