// What `judge` and `stress` share on the command line: their flags, progress and Ctrl-C.
import { TIME_LIMIT } from "../judge/jury.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { findShape } from "../machine/recipe.ts";
import { finalState } from "../machine/solve.ts";
import { underTimeLimit } from "../machine/time_limit.ts";
import { watchBuilds } from "../programs/cache.ts";
import { randomFor } from "../stress/random_tests.ts";
import { explainReferenceFault } from "../stress/reference_fault.ts";
import { interruptible } from "../system/interrupt.ts";
import { type JudgeData, withData } from "../testdata/judge_data.ts";
import { escaped } from "../text/visible.ts";
import { flag, type Values } from "./flags.ts";
import { progress, warn, warnOfLeftOut } from "./terminal.ts";

export const JUDGING_FLAGS = {
  command: flag.text(
    "-c, --command PROGRAM",
    "a source file, a program, a shell command, or a folder of submissions",
  ),
  "time-limit": flag.seconds("-t, --time-limit SECONDS", `for each run (default ${TIME_LIMIT})`),
  memory: flag.integer("-m, --memory MB", "stop a run that uses more (Linux only)", 1),
  dir: flag.text("-d, --dir DATA", "judge data or a problem package: a folder or a zip"),
  checker: flag.text(
    "--checker PROGRAM",
    "decides if an output is right, as for testlib or Kattis",
  ),
  tolerance: flag.tolerance("accept numbers within this absolute or relative error"),
  tokens: flag.on("--tokens", "accept any whitespace between tokens"),
  extreme: flag.on("--extreme", "also use input that is legal but that judges may not use"),
  json: flag.on("--json", "print the result as JSON"),
};

export type JudgingFlags = Values<typeof JUDGING_FLAGS>;

export function programNamed({ command }: JudgingFlags): string {
  if (command?.trim()) return command.trim();
  throw new UsageError("-c PROGRAM is missing: a source file or a command, as in -c mine.cpp");
}

/** A signal that we catch waits for a problem file's code, so a plain endless loop is looked for first. */
function lookForEndlessLoop(problem: Problem): void {
  try {
    const dataset = findShape(problem, "tiny").make(randomFor(0, 0));
    if (!problem.solution) underTimeLimit(problem, () => finalState(problem, dataset));
  } catch (error) {
    // Any other fault comes again, where there is more to say of it.
    if (!(error instanceof ProblemError) || error.reason === "time") throw error;
  }
}

/** Runs work that starts programs, with the judge data of -d if that is given, until Ctrl-C. */
export async function judging<T>(
  problem: Problem | undefined,
  dir: string | undefined,
  work: (data: JudgeData | undefined, interrupt: AbortSignal) => Promise<T>,
): Promise<T> {
  if (problem?.withTimeLimit) lookForEndlessLoop(problem);
  watchBuilds((titles) =>
    progress(titles.length > 0 ? escaped(`building ${titles.join(", ")}`) : ""),
  );
  return interruptible((interrupt) =>
    dir === undefined
      ? work(undefined, interrupt)
      : withData(dir, interrupt, (data) => {
          warnOfLeftOut(data.leftOut);
          return work(data, interrupt);
        }),
  ).catch(explainReferenceFault);
}

export function warnOfLetterCase(): void {
  warn(
    "warning: the letter case of the output differs. This problem accepts that; not all judges do.",
  );
}
