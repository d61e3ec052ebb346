// What a language's build is given and returns, and how it calls its compiler.
import type { SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Interrupted, interruptible } from "../system/interrupt.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible, isSystemError, systemReason } from "../system/system_error.ts";
import { clipped, escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Built } from "./cache.ts";
import { CannotRun, type Variant } from "./command_line.ts";
import { killGroup, startTool } from "./launch.ts";

export interface Build {
  /** The file or folder, as the user named it. */
  source: string;
  /** Its source files. The one where the program starts is first. */
  files: string[];
  /** The text to compile for each of those files. It may differ from what the file holds now. */
  texts: Buffer[];
  /** The full path of the compiler or interpreter, and any arguments that belong to it. */
  tool: string[];
  /** An empty folder, for all that the build makes. */
  folder: string;
  variant?: Variant;
  /** The size of the stack, on the systems where it is part of the program: macOS and Windows. */
  linkedStackBytes?: number;
  cancel?: AbortSignal;
}

export interface Language {
  name: string;
  extensions: string[];
  /** Names of compilers or interpreters for a source. The first on the PATH is used. */
  tools: (file: string, wantsPyPy: boolean) => string[];
  /** The environment variable that names a tool in their place. */
  toolVariable?: string;
  /** The real program behind a shim, or nothing if there is none behind it. */
  resolveTool?: (path: string) => string | undefined;
  /** More of the build's cache key, besides its tool and the files that it reads. */
  identity?: (tool: string[]) => unknown;
  /** Matches a source that defines where the program starts. */
  mainFunction?: RegExp;
  /** Matches the name of the file where a program of several files starts. */
  mainFile?: RegExp;
  /** Compiles the source, or only checks it. */
  build: (build: Build) => Promise<Built>;
  variants?: Variant[];
  runsOnJvm?: boolean;
}

const BUILD_SECONDS = 120;
const ERROR_LINES = 14;
/** What the runtime of a compiler prints beside its errors. */
const NOISE = /^\s*$|^\s+at |^Node\.js v|^Picked up |^WARNING: |^OpenJDK .* warning: /;

/** The first lines of a compiler's messages, made safe to print, and a count of the rest. */
export function firstLines(output: string, most: number): string[] {
  const lines = output.split(/\r?\n/).filter((line) => !NOISE.test(line));
  const shown = lines
    .slice(0, most)
    .map((line) => escaped(clipped(line.replaceAll("\t", " "), 200)));
  return lines.length > most ? [...shown, `… ${counted(lines.length - most, "more line")}`] : shown;
}

export class CompileError extends CannotRun {
  /** All that the compiler printed. The message has only the first lines. */
  readonly output: string;

  constructor(source: string, output: string) {
    const shown = firstLines(output, ERROR_LINES).map((line) => `  ${line}`);
    super([`${escaped(source)} does not compile:`, ...shown].join("\n"));
    this.output = output;
  }
}

export interface Printed {
  stdout: string;
  stderr: string;
}

/** What `runCompiler` needs of a build. */
type Compiling = Pick<Build, "source" | "tool" | "cancel"> & Partial<Build>;

/** Runs the build's tool, and returns its standard output or throws its first errors. */
export async function runCompiler(
  build: Compiling,
  args: string[],
  options?: SpawnOptions,
): Promise<string> {
  return (await compilerOutput(build, args, options)).stdout;
}

/** As `runCompiler`, but with its standard error too. */
export function compilerOutput(
  { source, tool, cancel }: Compiling,
  args: string[],
  options: SpawnOptions = {},
): Promise<Printed> {
  const cannot = (why: string): CannotRun =>
    new CannotRun(escaped(`cannot compile ${source} with ${tool[0]}: ${why}`));
  return interruptible(async (interrupt) => {
    if (cancel?.aborted) throw new Interrupted();
    const child = startTool([...tool, ...args], options);
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name]?.setEncoding("utf8").on("data", (text: string) => (printed[name] += text));
    const timeout = AbortSignal.timeout(BUILD_SECONDS * 1000);
    const signals = [interrupt, timeout, cancel];
    const kill = (): void => killGroup(child);
    for (const signal of signals) signal?.addEventListener("abort", kill);
    try {
      await once(child, "close");
    } catch (error) {
      throw cannot(isSystemError(error) ? systemReason(error) : String(error));
    } finally {
      for (const signal of signals) signal?.removeEventListener("abort", kill);
    }
    if (interrupt.aborted || cancel?.aborted) throw new Interrupted();
    if (child.exitCode === 0) return printed;
    if (timeout.aborted) throw cannot(`it was still running after ${BUILD_SECONDS} s`);
    const ending = child.signalCode
      ? `signal ${child.signalCode}`
      : `exit code ${String(child.exitCode)}`;
    throw new CompileError(
      source,
      printed.stderr + printed.stdout || `${tool[0]} ended with ${ending}`,
    );
  });
}

/** For `catch`. Returns a compile error as a value, so that another way to build can be tried. */
export function asCompileError(error: unknown): CompileError {
  if (error instanceof CompileError) return error;
  throw error;
}

/** Writes a copy of one of the build's files, alone in a folder, and gives its path. */
export function writeCopy(
  build: Build,
  index: number,
  text: Uint8Array | string = build.texts[index],
  name = basename(build.files[index]),
): string {
  const copy = join(build.folder, "copies", String(index), name);
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, text);
  return copy;
}

/**
 * The paths to give the compiler: the build's own files if they still hold its texts, and otherwise
 * copies. `firstLine` gives a directive, such as #line, that makes errors in a copy name the
 * original.
 */
export function filesToCompile(build: Build, firstLine?: (file: string) => string): string[] {
  const { files, texts } = build;
  if (files.every((file, index) => ifPossible(() => readFileSync(file).equals(texts[index]))))
    return files;
  return files.map((file, index) => {
    // A byte-order mark is allowed only at the very start.
    const text = texts[index].toString("latin1").replace(/^\xEF\xBB\xBF/, "");
    const parts = [Buffer.from(firstLine?.(file) ?? ""), Buffer.from(text, "latin1")];
    return writeCopy(build, index, Buffer.concat(parts));
  });
}

/** Compiles a copy of each of the build's files, in their order. Its errors name the originals. */
export async function runCompilerOnCopies(
  build: Build,
  flags: string[],
  copies: string[],
  options?: SpawnOptions,
): Promise<void> {
  try {
    await runCompiler(build, [...flags, ...copies], options);
  } catch (error) {
    const output = copies.reduce(
      (text, copy, index) => text.replaceAll(copy, () => build.files[index]),
      asCompileError(error).output,
    );
    throw new CompileError(build.source, output);
  }
}

/**
 * The flag that gives a program a deep stack on macOS, where `ulimit` cannot go past 64 MB. The linker
 * reads the size in hexadecimal, and refuses more than 512 MB on ARM.
 */
export function macStackFlag({ linkedStackBytes }: Build): string[] {
  if (process.platform !== "darwin" || linkedStackBytes === undefined) return [];
  return [`-Wl,-stack_size,0x${Math.min(linkedStackBytes, 512 << 20).toString(16)}`];
}

export function binaryIn(folder: string): string {
  return join(folder, IS_WINDOWS ? "program.exe" : "program");
}

/** The files in a dependency list, which a compiler writes as rules for make. */
export function prerequisitesIn(rules: string): string[] {
  const lists = rules.replace(/\\\r?\n/g, " ").matchAll(/^(?!#).*?: (.*)/gm);
  return [...lists]
    .flatMap(([, list]) => list.match(/(?:\\ |\S)+/g) ?? [])
    .map((word) => word.replace(/\\([ #:])|\$(\$)/g, "$1$2"));
}
