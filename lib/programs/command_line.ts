import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { STACK_MB } from "./languages.ts";

/** A command as the user typed it, and how to start it. */
export interface CommandLine {
  text: string;
  file: string;
  args: string[];
  shell: boolean;
  /** The source file that it was built from. */
  source?: string;
}

/** The command itself is at fault, whatever its input. */
export class CannotRun extends Error {}

/** Plain words with nothing in them for a shell to do. */
const PLAIN = IS_WINDOWS
  ? /^[\p{L}\p{M}\p{N}_@+:./\\-]+( +[\p{L}\p{M}\p{N}_@+=:,./\\-]+)*$/u
  : /^[\p{L}\p{M}\p{N}_@%+:,./-]+( +[\p{L}\p{M}\p{N}_@%+=:,./-]+)*$/u;
const SHELL_BUILTINS = IS_WINDOWS
  ? /^(echo|type|exit|cd|call|start|set)( |$)/i
  : /^(exec|exit|eval|cd|ulimit|time|command|read|\.|:)( |$)/;
/** Only cmd.exe can start these. */
const BATCH_FILE = /\.(bat|cmd)$/i;

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The programs that a name or a path stands for, in the order in which a shell looks. */
export function which(name: string): string[] {
  // Required here, so that a verb that runs no program does not wait for zx to load.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const zx = require("zx/core") as typeof import("zx/core");
  return (zx.which.sync(name, { all: true, nothrow: true }) ?? []).map((path) => resolve(path));
}

/** Leaves the shell out where it can: that saves a process for each run, and keeps signals exact. */
export function parseCommandLine(command: string): CommandLine {
  const text = command.trim();
  if (/[\\/]/.test(text) && isFile(text)) {
    const shell = IS_WINDOWS && BATCH_FILE.test(text);
    return { text, file: shell ? `"${resolve(text)}"` : resolve(text), args: [], shell };
  }
  const [file, ...args] = text.split(/ +/);
  const isBatch = IS_WINDOWS && BATCH_FILE.test(which(file).at(0) ?? "");
  if (!PLAIN.test(text) || SHELL_BUILTINS.test(text) || isBatch)
    return { text, file: text, args: [], shell: true };
  // Java's threads take no notice of the system's limit on the stack. A later -Xss overrides this.
  return { text, file, args: file === "java" ? [`-Xss${STACK_MB}m`, ...args] : args, shell: false };
}

function quoteForShell(word: string): string {
  if (!IS_WINDOWS) return `'${word.replaceAll("'", "'\\''")}'`;
  // Backslashes are special only before a quote, and cmd.exe expands %NAME% even inside quotes.
  return `"${word.replace(/(\\*)("|%|$)/g, (_, slashes: string, next: string) => slashes + slashes + (next === "%" ? '"^%"' : next + next))}"`;
}

/** The command with more arguments at its end. */
export function withArguments(command: CommandLine, args: string[]): CommandLine {
  return command.shell
    ? { ...command, file: [command.file, ...args.map(quoteForShell)].join(" ") }
    : { ...command, args: [...command.args, ...args] };
}
