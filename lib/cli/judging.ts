// What `judge` and `stress` share on the command line: their flags, progress and Ctrl-C.
import { type Jury, type JuryFlags, juryFor, TIME_LIMIT } from "../judge/jury.ts";
import { ProblemError, UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { findShape } from "../machine/recipe.ts";
import { finalState } from "../machine/solve.ts";
import { underTimeLimit } from "../machine/time_limit.ts";
import { buildCommand } from "../programs/build_command.ts";
import { watchBuilds } from "../programs/cache.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { randomFor } from "../stress/random_tests.ts";
import { interruptibleCommand } from "../system/interrupt.ts";
import { type JudgeData, withData } from "../testdata/judge_data.ts";
import { escaped } from "../text/visible.ts";
import { flag, type Values } from "./flags.ts";
import { progress, warn } from "./terminal.ts";

export const JUDGING_FLAGS = {
  command: flag.text(
    "-c, --command PROGRAM",
    "a source file, a program, a shell command, or a folder of submissions",
  ),
  "time-limit": flag.seconds(
    "-t, --time-limit SECONDS",
    `the limit for each run (default ${TIME_LIMIT})`,
  ),
  memory: flag.integer("-m, --memory MB", "stop a run that uses more (Linux only)", 1),
  dir: flag.text("-d, --dir DATA", "judge data or a package: a folder, a zip or one input file"),
  checker: flag.text("--checker PROGRAM", "a testlib or Kattis checker, to judge each output"),
  tolerance: flag.tolerance("accept numbers within this absolute or relative error"),
  tokens: flag.on("--tokens", "accept any whitespace between tokens"),
  "ignore-case": flag.on("--ignore-case", "accept any ASCII letter case"),
  "input-file": flag.text(
    "--input-file NAME",
    "also give the input as this file (not to a command)",
  ),
  extreme: flag.on("--extreme", "also use input that is legal but that judges may not use"),
  json: flag.on("--json", "print the result as JSON"),
};

export type JudgingFlags = Values<typeof JUDGING_FLAGS>;

/** What both verbs have once their flags are read. */
export interface Judging {
  jury: Jury;
  data?: JudgeData;
  interrupt: AbortSignal;
}

export function programNamed({ command }: JudgingFlags): string {
  if (command?.trim()) return command.trim();
  throw new UsageError("-c PROGRAM is missing: a source file or a command, as in -c mine.cpp");
}

/** Builds the program under test, and shows the warnings that the user's own flags ask for. */
export async function buildSubmission(typed: string, { megabytes }: Jury): Promise<CommandLine> {
  const command = await buildCommand(typed, { megabytes });
  if (command.warnings) {
    progress("");
    warn(command.warnings.trimEnd().split("\n").map(escaped).join("\n"));
  }
  return command;
}

/**
 * Once we handle Ctrl-C ourselves, it cannot stop a problem file's code. So that code is first run
 * once while Ctrl-C still ends the process, in case it has an endless loop.
 */
function lookForEndlessLoop(problem: Problem): void {
  try {
    const dataset = findShape(problem, "tiny").make(randomFor(0, 0));
    if (!problem.solution) underTimeLimit(problem, () => finalState(problem, dataset));
  } catch (error) {
    // Any other fault will recur in the run itself, which can report it with its input.
    if (!(error instanceof ProblemError) || error.reason === "time") throw error;
  }
}

/** Runs work that starts programs, with the jury and the data that the flags name, until Ctrl-C. */
export async function withJury<T>(
  problem: Problem | undefined,
  flags: JuryFlags & { dir?: string },
  work: (judging: Judging) => Promise<T>,
): Promise<T> {
  if (problem?.withTimeLimit) lookForEndlessLoop(problem);
  watchBuilds((titles) =>
    progress(titles.length > 0 ? escaped(`building ${titles.join(", ")}`) : ""),
  );
  return interruptibleCommand((interrupt) => {
    const start = (data?: JudgeData): Promise<T> =>
      work({ jury: juryFor(flags, problem, data, warn), data, interrupt });
    return flags.dir === undefined ? start() : withData(flags.dir, interrupt, start);
  });
}

export function warnOfLetterCase(): void {
  warn("The letter case of the output differs from the answer's, which is allowed here.");
}
