import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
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
