import { existsSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isSystemError, systemReason } from "../cases/files.ts";
import { escaped } from "../text/visible.ts";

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

export function cannotStart(text: string, error: unknown): CannotRun {
  const reason = isSystemError(error) ? systemReason(error) : String(error);
  const advice =
    !text.includes("/") && existsSync(text)
      ? `; for a program in this folder, write ./${text}`
      : "";
  return new CannotRun(escaped(`cannot start ${text}: ${reason}${advice}`));
}

const NOT_STARTED =
  /not found|no such file|permission denied|cannot execute|can't open|cannot open|cannot find module|unable to access|could not find or load/i;

/**
 * Tells a shell or an interpreter that could not start the program from a program that crashed,
 * given a run that printed no output.
 */
export function startFailure(
  { text, shell }: CommandLine,
  code: number,
  stderr: string,
): CannotRun | undefined {
  const lines = stderr.split("\n");
  const syntax = lines.find((line) => /^\S*sh: (\d+|-c: line \d+): syntax error/i.test(line));
  const complaint = lines.find((line) => NOT_STARTED.test(line));
  const words = (text.match(/"[^"]*"|'[^']*'|[^\s"']+/g) ?? []).map((word) =>
    word.replace(/^["']|["']$/g, ""),
  );
  const namesMissingScript = words.some(
    (word) =>
      /^[^-].*\.[a-z]{1,4}$/i.test(word) &&
      complaint?.includes(basename(word)) &&
      !existsSync(word),
  );
  const isFromShell = shell && (code === 126 || code === 127);
  const cause =
    shell && syntax
      ? syntax
      : isFromShell || namesMissingScript || complaint?.includes("main class")
        ? complaint
        : undefined;
  return cause === undefined
    ? undefined
    : new CannotRun(escaped(`cannot start ${text}: ${cause.trim()}`));
}
