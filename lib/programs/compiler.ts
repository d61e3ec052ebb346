// What a language's build is given and returns, and how it calls its compiler.
import type { SpawnSyncOptions } from "node:child_process";
import { join } from "node:path";
import { Interrupted } from "../system/interrupt.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { clipped, escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Built } from "./cache.ts";
import { CannotRun } from "./command_line.ts";
import { runTool } from "./launch.ts";

export interface Build {
  /** The file or folder, as the user named it. */
  source: string;
  /** Its source files. The one where the program starts is first. */
  files: string[];
  /** The full path of the compiler or interpreter, and any arguments that belong to it. */
  tool: string[];
  /** An empty folder, for all that the build makes. */
  folder: string;
  sanitize: boolean;
}

export interface Language {
  name: string;
  extensions: string[];
  /** Names of compilers or interpreters. The first on the PATH is used. */
  tools: () => string[];
  /** The environment variable that names a tool in their place. */
  toolVariable?: string;
  /** The program that a tool stands for, or nothing if it turns out to be none. */
  resolveTool?: (path: string) => string | undefined;
  /** What makes one build differ from another, besides its tool and the files that it reads. */
  identity?: (files: string[], tool: string[]) => unknown;
  /** Matches a source that defines where the program starts. */
  mainFunction?: RegExp;
  /** Matches the name of the file where a program of several files starts. */
  mainFile?: RegExp;
  /** Compiles the source, or only checks it. */
  build: (build: Build) => Built;
  hasSanitizers?: boolean;
  runsOnJvm?: boolean;
}

const BUILD_SECONDS = 120;
const ERROR_LINES = 14;
/** What the runtime of a compiler prints beside its errors. */
const NOISE = /^\s*$|^\s+at |^Node\.js v|^Picked up |^WARNING: |^OpenJDK .* warning: /;

export class CompileError extends CannotRun {
  /** All that the compiler printed. The message has only the first lines. */
  readonly output: string;

  constructor(source: string, output: string) {
    const lines = output.split(/\r?\n/).filter((line) => !NOISE.test(line));
    const shown = lines
      .slice(0, ERROR_LINES)
      .map((line) => `  ${escaped(clipped(line.replaceAll("\t", " "), 200))}`);
    if (lines.length > ERROR_LINES)
      shown.push(`  … ${counted(lines.length - ERROR_LINES, "more line")}`);
    super([`${escaped(source)} does not compile:`, ...shown].join("\n"));
    this.output = output;
  }
}

/** Runs the build's tool, and returns what it printed or throws its first errors. */
export function runCompiler(
  { source, tool }: Build,
  args: string[],
  options: SpawnSyncOptions = {},
): string {
  const { status, signal, stdout, stderr, error } = runTool([...tool, ...args], {
    timeout: BUILD_SECONDS * 1000,
    ...options,
  });
  if (status === 0) return stdout;
  if (signal === "SIGINT") throw new Interrupted();
  if (error) {
    const reason = isSystemError(error) ? systemReason(error) : error.message;
    // For a timeout, the system's reason would be the misleading "connection timed out".
    const why = signal === "SIGTERM" ? `it was still running after ${BUILD_SECONDS} s` : reason;
    throw new CannotRun(escaped(`cannot compile ${source} with ${tool[0]}: ${why}`));
  }
  const ending = signal ? `signal ${signal}` : `exit code ${String(status)}`;
  throw new CompileError(source, `${stderr}${stdout}` || `${tool[0]} ended with ${ending}`);
}

/** Compiles a copy of each of the build's files, in their order. Its errors name the originals. */
export function runCompilerOnCopies(build: Build, flags: string[], copies: string[]): void {
  try {
    runCompiler(build, [...flags, ...copies]);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const output = copies.reduce(
      (text, copy, index) => text.replaceAll(copy, () => build.files[index]),
      error.output,
    );
    throw new CompileError(build.source, output);
  }
}

export function binaryIn(folder: string): string {
  return join(folder, IS_WINDOWS ? "program.exe" : "program");
}

/** The files that rules for make depend on, as compilers print them. */
export function prerequisitesIn(rules: string): string[] {
  const lists = rules.replace(/\\\r?\n/g, " ").matchAll(/^(?!#).*?: (.*)/gm);
  return [...lists]
    .flatMap(([, list]) => list.match(/(?:\\ |\S)+/g) ?? [])
    .map((word) => word.replace(/\\([ #:])|\$(\$)/g, "$1$2"));
}
