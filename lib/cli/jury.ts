// What `judge` and `stress` share: from their flags to a submission, and to what it is held to.
import { referenceOf } from "../judge/reference.ts";
import { dataTest, type Test } from "../judge/test.ts";
import type { Jury } from "../judge/verdict.ts";
import { byTokensAtMost } from "../machine/compare.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { buildCommand } from "../programs/compile.ts";
import { languageOf } from "../programs/languages.ts";
import { CAN_MEASURE } from "../programs/usage.ts";
import { interruptible } from "../system/interrupt.ts";
import { type JudgeData, withData } from "../testdata/judge_data.ts";
import { escaped } from "../text/visible.ts";
import { flag, type Values } from "./flags.ts";
import { progress, warn, warnOfLeftOut } from "./terminal.ts";

const TIME_LIMIT = 2;

export const JUDGING_FLAGS = {
  command: flag.text("-c, --command PROGRAM", "a source file, a program or a shell command"),
  "time-limit": flag.seconds("-t, --time-limit SECONDS", `for each run (default ${TIME_LIMIT})`),
  memory: flag.integer("-m, --memory MB", "stop a run that uses more (Linux only)", 1),
  dir: flag.text("-d, --dir DATA", "judge data: a folder or a zip of inputs and answers"),
  tokens: flag.on("--tokens", "accept any whitespace between tokens"),
  extreme: flag.on("--extreme", "also use input that is legal but that judges may not use"),
  json: flag.on("--json", "print the result as JSON"),
};

export type JudgingFlags = Values<typeof JUDGING_FLAGS>;

export function juryFor(flags: JudgingFlags, problem?: Problem): Jury {
  if (flags.memory !== undefined && !CAN_MEASURE)
    throw new UsageError("-m works only on Linux, which shows a program's memory");
  const own = problem ? (problem.compare ?? "exact") : "loose";
  return {
    problem,
    reference: problem && referenceOf(problem),
    checker: flags.tokens ? byTokensAtMost(own) : own,
    seconds: flags["time-limit"] ?? TIME_LIMIT,
    megabytes: flags.memory,
  };
}

/** Compiles the program if it is a source file, before any clock runs. */
export function buildSubmission(command: string | undefined, { megabytes }: Jury): CommandLine {
  if (!command?.trim())
    throw new UsageError("-c PROGRAM is missing: a source file or a command, as in -c mine.cpp");
  if (languageOf(command)) progress(`compiling ${escaped(command)}`);
  const built = buildCommand(command, { megabytes });
  progress("");
  return built;
}

/** Runs work with the judge data of -d, if that is given, until it ends or is interrupted. */
export function withJudgeData<T>(
  dir: string | undefined,
  work: (data: JudgeData | undefined, interrupt: AbortSignal) => Promise<T>,
): Promise<T> {
  return interruptible((interrupt) =>
    dir === undefined
      ? work(undefined, interrupt)
      : withData(dir, interrupt, (data) => work(data, interrupt)),
  );
}

/** Without a reference, only a test with an answer file can be judged. */
export function testsToJudge({ tests, leftOut }: JudgeData, { reference }: Jury): Test[] {
  const unanswered = reference ? [] : tests.filter(({ answer }) => !answer);
  if (unanswered.length === tests.length)
    throw new UsageError("PROBLEM is missing, and the data has no answer file to go by");
  warnOfLeftOut([
    ...leftOut,
    ...unanswered.map(({ input }) => `Left out ${escaped(input.name)}: it has no answer file.`),
  ]);
  return tests.filter(({ answer }) => reference ?? answer).map(dataTest);
}

export function warnOfLetterCase(): void {
  warn(
    "warning: the letter case of the output differs. This problem accepts that; not all judges do.",
  );
}
