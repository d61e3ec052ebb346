import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { escaped } from "../text/visible.ts";
import { isSystemError, systemReason } from "./system_error.ts";

/** A command as the user typed it, and how to start it. */
export interface CommandLine {
  text: string;
  file: string;
  args: string[];
  shell: boolean;
}

/** Plain words with nothing in them for a shell to do. */
const PLAIN = /^[\p{L}\p{M}\p{N}_@%+:,./-]+( +[\p{L}\p{M}\p{N}_@%+=:,./-]+)*$/u;
const SHELL_BUILTINS = /^(exec|exit|eval|cd|ulimit|time|command|read|\.|:)( |$)/;

/** Leaves the shell out where it can: that saves a process for each run, and keeps signals exact. */
export function parseCommandLine(command: string): CommandLine {
  const text = command.trim();
  const isPath = /[\\/]/.test(text) && existsSync(text) && statSync(text).isFile();
  if (isPath) return { text, file: resolve(text), args: [], shell: false };
  if (!PLAIN.test(text) || SHELL_BUILTINS.test(text))
    return { text, file: text, args: [], shell: true };
  const [file, ...args] = text.split(/ +/);
  return { text, file, args, shell: false };
}

/** The command itself is at fault, whatever its input. */
export class CannotRun extends Error {}

function adviceFor(file: string): string {
  if (!existsSync(file)) return "";
  if (!file.includes("/")) return `; for a program in this folder, write ./${file}`;
  return "; check that it is executable, and that any #! line names an interpreter and does not end in CR";
}

export function cannotStart({ text, file }: CommandLine, error: unknown): CannotRun {
  const reason = isSystemError(error) ? systemReason(error) : String(error);
  return new CannotRun(escaped(`cannot start ${text}: ${reason}${adviceFor(file)}`));
}

const FROM_THE_SHELL =
  /^\S*sh: ((-c: )?line )?\d+: (syntax error|.*(not found|permission denied|no such file or directory)$)/i;
const FROM_AN_INTERPRETER =
  /no such file|can't open|cannot open|cannot find module|unable to access|could not find or load/i;

/**
 * Tells a shell or an interpreter that could not start the program from a program that crashed,
 * given the standard error of a run that printed no output.
 */
export function startFailure({ text, shell }: CommandLine, stderr: string): CannotRun | undefined {
  const words = (text.match(/"[^"]*"|'[^']*'|[^\s"']+/g) ?? []).map((word) =>
    word.replace(/^["']|["']$/g, ""),
  );
  const missing = words
    .slice(1)
    .filter((word) => word !== "" && !word.startsWith("-") && !existsSync(word));
  const names = (line: string, word: string): boolean =>
    ` ${line.replace(/['":/]/g, " ")} `.includes(` ${basename(word).replace(/['":]/g, " ")} `);
  const cause = stderr
    .split("\n")
    .find(
      (line) =>
        (shell && FROM_THE_SHELL.test(line)) ||
        (FROM_AN_INTERPRETER.test(line) && missing.some((word) => names(line, word))),
    );
  return cause === undefined
    ? undefined
    : new CannotRun(escaped(`cannot start ${text}: ${cause.trim()}`));
}
