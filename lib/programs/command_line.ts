import { totalmem } from "node:os";
import { resolve, win32 } from "node:path";
// zx exports `which` too, but loading zx would make every start of a program slower.
import findOnPath from "which";
import { UsageError } from "../machine/errors.ts";
import { isFile } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { quoteForShell, shellWords } from "../system/shell.ts";

/** The stack that judges commonly give. */
export const STACK_MB = 256;

/**
 * A judge lets the stack take all of the memory limit. Each thread reserves that much, so the stack is
 * held to half of the machine's memory.
 */
export function stackMegabytes(megabytes = 0): number {
  return Math.max(STACK_MB, Math.floor(Math.min(megabytes, totalmem() / 2 ** 21)));
}

/** A build with the sanitizers, or one of a generator that takes its random choices from us. */
export type Variant = "sanitizers" | "choices";

/** A command as the user typed it, and how to start it. */
export interface CommandLine {
  text: string;
  file: string;
  args: string[];
  shell: boolean;
  /**
   * The source file or folder that it was built from. It runs in an empty folder only if this is
   * set.
   */
  source?: string;
  /** The name of the source's language, such as "C++". A folder with its own scripts has none. */
  language?: string;
  /** The user's files and folders that its own arguments name. They appear in its empty folder. */
  namedPaths?: string[];
  /**
   * The absolute paths of its source files, with the main one first, and of the user's other files that
   * the compiler read: headers, helper classes, Rust modules. What Python or Node imports is not known.
   */
  dependencies?: string[];
  /** The compiler's first warnings, ready to print, if CFLAGS or CXXFLAGS asked for any. */
  warnings?: string;
  /** Set if it is a special build of the source. */
  variant?: Variant;
  /** Set if a JVM has been told the memory limit, and so keeps to it by itself. */
  hasHeapLimit?: boolean;
  /** Why it may be slower here than on a judge. */
  whySlow?: string;
}

/** The program cannot be built or started, whatever its input. */
export class CannotRun extends Error {}

/** As CannotRun, but for a reference, a generator or a checker. */
export class JuryCannotRun extends CannotRun {}

/** Matches a command that needs no shell: it has no quote, variable, wildcard or redirection. */
const PLAIN = IS_WINDOWS
  ? /^[\p{L}\p{M}\p{N}_@+:./\\-]+( +[\p{L}\p{M}\p{N}_@+=:,./\\-]+)*$/u
  : /^[\p{L}\p{M}\p{N}_@%+:,./-]+( +[\p{L}\p{M}\p{N}_@%+=:,./-]+)*$/u;
const SHELL_BUILTINS = IS_WINDOWS
  ? /^(echo|type|exit|cd|call|start|set)( |$)/i
  : /^(exec|exit|eval|cd|ulimit|time|command|read|\.|:)( |$)/;
/** Only cmd.exe can start these. */
export const BATCH_FILE = /\.(bat|cmd)$/i;

/** The programs that a name or a path stands for, in the order in which a shell looks. */
export function which(name: string): string[] {
  return (findOnPath.sync(name, { all: true, nothrow: true }) ?? []).map((path) => resolve(path));
}

/** Leaves the shell out where it can: that saves a process for each run, and keeps signals exact. */
export function parseCommandLine(command: string, megabytes?: number): CommandLine {
  const text = command.trim();
  if (/[\\/]/.test(text) && isFile(text)) {
    const shell = IS_WINDOWS && BATCH_FILE.test(text);
    return { text, file: shell ? `"${resolve(text)}"` : resolve(text), args: [], shell };
  }
  const [file, ...args] = text.split(/ +/);
  const isBatch = IS_WINDOWS && BATCH_FILE.test(which(file).at(0) ?? "");
  if (!PLAIN.test(text) || SHELL_BUILTINS.test(text) || isBatch)
    return { text, file: text, args: [], shell: true };
  const plain = { text, file, args, shell: false };
  return programName(file) === "java" ? withJvmFlags(plain, megabytes) : plain;
}

/** Such as "java" for C:\jdk\bin\java.EXE. */
export function programName(file: string): string {
  return win32
    .basename(file)
    .toLowerCase()
    .replace(/\.exe$/, "");
}

/** Gives a `java` command a judge's settings. Its own flags come later, and so override these. */
export function withJvmFlags(command: CommandLine, megabytes?: number): CommandLine {
  // Java's threads take no notice of the system's limit on the stack, and may have 1 GB at most.
  const stack = Math.min(1024, stackMegabytes(megabytes));
  const flags = [`-Xss${stack}m`, "-DONLINE_JUDGE=true", "-Duser.language=en", "-Duser.country=US"];
  for (const stream of ["file", "stdout", "stderr"]) flags.push(`-D${stream}.encoding=UTF-8`);
  const hasHeapLimit =
    megabytes !== undefined && !command.args.some((arg) => /^-Xm[xsn]/.test(arg));
  if (hasHeapLimit) {
    const heap = Math.max(8, Math.ceil(megabytes));
    // New objects would get a third of the heap, and one large array could not have the rest.
    flags.push(`-Xmx${heap}m`, `-Xmn${Math.ceil(heap / 8)}m`);
  }
  return { ...command, args: [...flags, ...command.args], hasHeapLimit };
}

/** The words of a variable such as CXXFLAGS, as a shell splits them for make. */
export async function wordsOfVariable(name: string): Promise<string[]> {
  const words = await shellWords(process.env[name] ?? "");
  if (!words) throw new UsageError(`the variable ${name} has a quote that is not closed`);
  return words;
}

/** The command with more arguments at its end. */
export function withArguments(command: CommandLine, args: string[]): CommandLine {
  return command.shell
    ? { ...command, file: [command.file, ...args.map(quoteForShell)].join(" ") }
    : { ...command, args: [...command.args, ...args] };
}

const SEED = "{seed}";

/** A generator's command, with the seed in its place or else at the end. */
export function withSeed(command: CommandLine, seed: string): CommandLine {
  if (!command.text.includes(SEED)) return withArguments(command, [seed]);
  const [file, ...args] = [command.file, ...command.args].map((word) =>
    word.replaceAll(SEED, seed),
  );
  return { ...command, file, args };
}
