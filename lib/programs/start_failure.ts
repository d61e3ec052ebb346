// Tells a command that could not start from a program that started and then went wrong.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { isFile } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun, type CommandLine, which } from "./command_line.ts";
import { missingInterpreter } from "./shebang.ts";

function adviceFor(file: string): string {
  if (!existsSync(file)) return "";
  if (!/[\\/]/.test(file)) return `; for a program in this folder, write .${sep}${file}`;
  return "; check that it is executable, and that any #! line names an interpreter and does not end in CR";
}

export function cannotStart({ text, file }: CommandLine, error: unknown): CannotRun {
  const reason = isSystemError(error) ? systemReason(error) : String(error);
  return new CannotRun(escaped(`cannot start ${text}: ${reason}${adviceFor(file)}`));
}

/** The exit codes that POSIX shells and `env` use when they cannot parse a command or find a program. */
const BAD_SYNTAX = 2;
const NOT_FOUND = 127;

/** The first group is what dash, bash or cmd.exe says that it could not start. */
const NOT_STARTED = [
  /^\S*sh: (?:(?:-c: )?line \d+: |\d+: )?(?:exec: )?(.+?): (?:(?:command )?not found|permission denied|no such file or directory|cannot execute.*)$/i,
  /^'"?(.+?)"?' is not recognized as an internal or external command/,
  /^Can't recognize '"?(\S+?)"?(?: .*)?' as an internal or external command/,
];
const BAD_REDIRECTION =
  /^\S*sh: (line )?\d+: cannot open|^The system cannot find the (path|file) specified/i;
const MISSES_A_FILE =
  /no such file|can't open|cannot open|cannot find module|unable to access|could not find or load/i;

/** What the shell says of a command that it cannot parse. With -n, it runs nothing. */
function syntaxError(command: string): string | undefined {
  const { status, stderr } = spawnSync("/bin/sh", ["-n", "-c", command], { encoding: "utf8" });
  return status ? stderr.split("\n")[0] : undefined;
}

/** The causes that can be checked without reading what the run printed. */
function provenCause(
  { file, shell }: CommandLine,
  words: string[],
  exitCode: number | null,
): string | undefined {
  if (IS_WINDOWS) return undefined;
  if (exitCode === BAD_SYNTAX && shell) return syntaxError(file);
  if (exitCode !== NOT_FOUND) return undefined;
  const scripts = (shell ? words : [file])
    .flatMap((word) => which(word).slice(0, 1))
    .filter(isFile);
  const missing = scripts.map(missingInterpreter).find(Boolean);
  return missing && `a #! line names ${missing}, which was not found`;
}

/**
 * When a shell or an interpreter cannot find a file, no exit code says so, least of all in a
 * pipeline. So its error message is used, but only if it names a word of the command that cannot be
 * started or opened.
 */
function complaintIn(
  stderr: string,
  { text, shell }: CommandLine,
  words: string[],
  hasFailed: boolean,
): string | undefined {
  const missingFiles = words
    .slice(1)
    .filter((word) => word !== "" && !word.startsWith("-") && !existsSync(word));
  const mentions = (line: string, word: string): boolean =>
    ` ${line.replace(/['":/\\]/g, " ")} `.includes(` ${basename(word).replace(/['":]/g, " ")} `);
  // A program may call a shell itself, as in system("pause"), with words that are not in the command.
  const isInCommand = (word: string): boolean =>
    words.includes(word) || resolve(text) === word || (hasFailed && /[$~*]/.test(text));
  const cannotBeStarted = (word?: string): boolean =>
    word !== undefined && isInCommand(word) && (hasFailed || which(word).length === 0);
  return stderr
    .split(/\r?\n/)
    .find(
      (line) =>
        NOT_STARTED.some((form) => cannotBeStarted(form.exec(line)?.[1])) ||
        (shell && hasFailed && BAD_REDIRECTION.test(line)) ||
        (MISSES_A_FILE.test(line) && missingFiles.some((word) => mentions(line, word))),
    );
}

/** Why a command that printed nothing did not start, or nothing if it did start. */
export function startFailure(
  command: CommandLine,
  stderr: string,
  exitCode: number | null,
): CannotRun | undefined {
  const { text, source, language } = command;
  // What we built ourselves has started, whatever it prints.
  if (language !== undefined || stderr === "") return undefined;
  const words = (text.match(/"[^"]*"|'[^']*'|[^\s"';|&<>()]+/g) ?? []).map((word) =>
    word.replace(/^["']|["']$/g, ""),
  );
  const cause =
    provenCause(command, words, exitCode) ??
    (source === undefined ? complaintIn(stderr, command, words, exitCode !== 0) : undefined);
  return cause === undefined
    ? undefined
    : new CannotRun(escaped(`cannot start ${text}: ${cause.trim()}`));
}
