// Guesses from a program's source why it does not work. They only word a hint, and decide nothing.
import type { CommandLine } from "../programs/command_line.ts";
import { isFile, readIfFile } from "../system/files.ts";
import { escaped } from "../text/visible.ts";
import { withoutComments } from "./blank_comments.ts";

export const FILE_ADVICE = "If it reads its input from a file, name that with --input-file NAME.";

const INPUT_FILE = /["']([\w./-]*(?:\.inp?|\.dat|in(?:put)?\d*\.txt))["']/i;
const STARTS_PROGRAMS = /\b(system|popen|check_output)\s*\(|\bsubprocess\b|\bProcessBuilder\b/i;

function codeOf({ source }: CommandLine): string {
  if (source === undefined || !isFile(source)) return "";
  return withoutComments(readIfFile(source)?.toString() ?? "", source);
}

/**
 * A hint for a program that has failed every test, if its source names an input file that it was
 * not given.
 */
export function inputFileHint(command: CommandLine, inputFile?: string): string[] {
  const named = INPUT_FILE.exec(codeOf(command))?.[1];
  if (!named || inputFile?.endsWith(named)) return [];
  // A name such as ".inp" is only the end of one that the program puts together.
  const name = /^\.\w+$/.test(named) ? `NAME${named}` : named;
  const advice = `If it reads its input from there, add --input-file ${name}.`;
  return [escaped(`${command.source ?? "It"} names the file ${name}. ${advice}`)];
}

/**
 * A hint for a generator that gives no usable input, if it seems to be a whole stress-testing
 * script.
 */
export function runsProgramsHint(command: CommandLine): string[] {
  if (!STARTS_PROGRAMS.test(codeOf(command))) return [];
  return [
    "The generator seems to run other programs itself. stackgrid runs and compares them, so take out that loop, and keep only the part that makes one input.",
  ];
}
