// What judge and stress share: from the flags to a program, and the rules that it is held to.
import type { Rules } from "../judge/verdict.ts";
import { byTokensAtMost } from "../machine/compare.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { buildCommand } from "../programs/compile.ts";
import { languageOf } from "../programs/languages.ts";
import { CAN_MEASURE } from "../programs/usage.ts";
import { escaped } from "../text/visible.ts";
import { type PROGRAM_FLAGS, TIME_LIMIT, type Values } from "./flags.ts";
import { progress, warn } from "./io.ts";

export type ProgramFlags = Values<typeof PROGRAM_FLAGS>;

export function rulesFor(flags: ProgramFlags, problem?: Problem): Rules {
  if (!flags.command?.trim())
    throw new UsageError("-c PROGRAM is missing: a source file or a command, as in -c mine.cpp");
  if (flags.memory !== undefined && !CAN_MEASURE)
    throw new UsageError("-m works only on Linux, which shows a program's memory");
  const own = problem ? (problem.compare ?? "exact") : "loose";
  return {
    seconds: flags["time-limit"] ?? TIME_LIMIT,
    megabytes: flags.memory,
    compare: flags.tokens ? byTokensAtMost(own) : own,
  };
}

/** Compiles the program if it is a source file, before any clock runs. */
export function compiled({ command = "" }: ProgramFlags): CommandLine {
  if (languageOf(command)) progress(`compiling ${escaped(command)}`);
  try {
    return buildCommand(command);
  } finally {
    progress("");
  }
}

export function warnOfLetterCase(): void {
  warn(
    "warning: the letter case of the output differs. This problem accepts that; not all judges do.",
  );
}
