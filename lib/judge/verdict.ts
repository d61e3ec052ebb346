import type { Compared } from "../machine/compare.ts";
import type { Comparison } from "../machine/problem.ts";
import { parseCrashReport } from "../programs/crash_report.ts";
import type { Execution, RunOptions } from "../programs/program.ts";
import type { Difference } from "../text/difference.ts";

export type Verdict = "AC" | "WA" | "PE" | "TLE" | "MLE" | "RTE" | "OLE";

export const VERDICT_NAMES: Record<Verdict, string> = {
  AC: "Accepted",
  WA: "Wrong Answer",
  PE: "Presentation Error",
  TLE: "Time Limit Exceeded",
  MLE: "Memory Limit Exceeded",
  RTE: "Runtime Error",
  OLE: "Output Limit Exceeded",
};

export interface Judgement extends Omit<Compared, "verdict"> {
  verdict: Verdict;
  /** It has its dataset's number where that can be told. */
  difference?: Difference & { dataset?: number };
}

/** What a program is held to. */
export interface Rules {
  seconds: number;
  megabytes?: number;
  compare: Comparison;
}

/** Output beyond twice the answer's size and this much more is OLE. */
const SPARE_MIB = 4;

export function limitsFor(answerBytes: number, { seconds, megabytes }: Rules): RunOptions {
  return { seconds, megabytes, outputBytes: 2 * answerBytes + (SPARE_MIB << 20) };
}

/** How a run ended comes first: a wrong line and then a hang is TLE. */
export function judgeRun({ stopped, crash }: Execution, compare: () => Compared): Judgement {
  if (stopped === "time") return { verdict: "TLE" };
  if (stopped === "memory") return { verdict: "MLE" };
  if (stopped === "output")
    return { verdict: "OLE", cause: `over ${SPARE_MIB} MiB more than twice the answer` };
  return crash ? { verdict: "RTE", cause: crash } : compare();
}

/** The end of standard error, for a run that failed or that a sanitizer complained of. */
export function stderrWorthShowing(
  { verdict }: Judgement,
  { stderr }: Execution,
): string | undefined {
  const isWorth =
    stderr.trim() !== "" && (verdict !== "AC" || parseCrashReport(stderr)?.isSanitizer);
  return isWorth ? stderr.slice(-4096) : undefined;
}
