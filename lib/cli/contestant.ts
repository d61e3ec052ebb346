// What judge and stress share: the flags that describe a contestant's program, and report lines.
import type { Rules } from "../judge/verdict.ts";
import { type CommandLine, parseCommandLine } from "../programs/command_line.ts";
import { splitLines } from "../text/lines.ts";
import { clipped, visible } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { UsageError } from "./exit.ts";
import { type PROGRAM_FLAGS, TIME_LIMIT, type Values } from "./flags.ts";

export type ProgramFlags = Values<typeof PROGRAM_FLAGS>;

export function contestant(flags: ProgramFlags): { command: CommandLine; rules: Rules } {
  if (!flags.command?.trim())
    throw new UsageError("-c COMMAND is missing: it starts your program, as in -c ./a.out");
  const rules = { seconds: flags["time-limit"] ?? TIME_LIMIT, tokens: flags.tokens ?? false };
  return { command: parseCommandLine(flags.command), rules };
}

export function extremeNote(reason: string): string {
  return `This input is extreme (${reason}): it is legal by the statement, though real judges may not use it.`;
}

/** Up to `most` lines of a text, safe to print. */
export function excerpt(text: string, most: number, width = 400): string[] {
  const lines = splitLines(text);
  const shown = lines
    .slice(0, most)
    .map((line) => visible(clipped(line.replace(/\n$/, ""), width)));
  return lines.length > most ? [...shown, `… ${counted(lines.length - most, "more line")}`] : shown;
}

export function endOfStderr(stderr: string): string[] {
  const lines = splitLines(
    stderr.trimEnd().replaceAll("\r\n", "\n").replaceAll("\t", "    "),
  ).slice(-12);
  return lines.length === 0
    ? []
    : ["End of standard error:", ...excerpt(lines.join(""), 12, 200).map((line) => `  ${line}`)];
}
