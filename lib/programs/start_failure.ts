// Telling a command that could not start from a program that went wrong.
import { existsSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun, type CommandLine } from "./command_line.ts";

function adviceFor(file: string): string {
  if (!existsSync(file)) return "";
  if (!/[\\/]/.test(file)) return `; for a program in this folder, write .${sep}${file}`;
  return "; check that it is executable, and that any #! line names an interpreter and does not end in CR";
}

export function cannotStart({ text, file }: CommandLine, error: unknown): CannotRun {
  const reason = isSystemError(error) ? systemReason(error) : String(error);
  return new CannotRun(escaped(`cannot start ${text}: ${reason}${adviceFor(file)}`));
}

/** As dash, bash and cmd.exe put it. The first group is what they could not start. */
const NOT_STARTED = [
  /^\S*sh: (?:(?:-c: )?line \d+: |\d+: )?(?:exec: )?(.+?): (?:(?:command )?not found|permission denied|no such file or directory|cannot execute.*)$/i,
  /^'"?(.+?)"?' is not recognized as an internal or external command/,
  /^Can't recognize '"?(\S+?)"?(?: .*)?' as an internal or external command/,
];
const BAD_COMMAND =
  /^\S*sh: ((-c: )?line )?\d+: (syntax error|unexpected EOF|cannot open)|^The system cannot find the (path|file) specified/i;
/** What comes of a #! line such as `#!/usr/bin/env pypy`. */
const NO_INTERPRETER = /^\S*env: .*: No such file or directory/;
const FROM_AN_INTERPRETER =
  /no such file|can't open|cannot open|cannot find module|unable to access|could not find or load/i;

/** Why the command did not start, if the standard error of a run with no output shows that. */
export function startFailure(
  { text, shell, source }: CommandLine,
  stderr: string,
  hasCrashed: boolean,
): CannotRun | undefined {
  const lacked = hasCrashed ? NO_INTERPRETER.exec(stderr)?.[0] : undefined;
  if (lacked) return new CannotRun(escaped(`cannot start ${text}: ${lacked}`));
  if (source !== undefined || stderr === "") return undefined;
  const words = (text.match(/"[^"]*"|'[^']*'|[^\s"';|&<>()]+/g) ?? []).map((word) =>
    word.replace(/^["']|["']$/g, ""),
  );
  const missing = words
    .slice(1)
    .filter((word) => word !== "" && !word.startsWith("-") && !existsSync(word));
  const names = (line: string, word: string): boolean =>
    ` ${line.replace(/['":/\\]/g, " ")} `.includes(` ${basename(word).replace(/['":]/g, " ")} `);
  // A program may call a shell itself, as in system("pause"). Its complaints name words that are not in the command.
  const isOurs = (word?: string): boolean =>
    word !== undefined &&
    (words.includes(word) || resolve(text) === word || (hasCrashed && /[$~*]/.test(text)));
  const cause = stderr
    .split(/\r?\n/)
    .find(
      (line) =>
        NOT_STARTED.some((form) => isOurs(form.exec(line)?.[1])) ||
        (shell && hasCrashed && BAD_COMMAND.test(line)) ||
        (FROM_AN_INTERPRETER.test(line) && missing.some((word) => names(line, word))),
    );
  return cause === undefined
    ? undefined
    : new CannotRun(escaped(`cannot start ${text}: ${cause.trim()}`));
}
