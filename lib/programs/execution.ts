// What a run is asked for, and what came of it. Ordinary runs and workers both end in `executionOf`.
import { constants } from "node:os";
import { join } from "node:path";
import { sum } from "../machine/collections.ts";
import { fileContent } from "../system/files.ts";
import { Spool } from "../system/spool.ts";
import type { Content } from "../text/source.ts";
import { type CommandLine, withArguments, withSeed } from "./command_line.ts";
import { type CrashReport, crashReportOf } from "./crash_report.ts";
import type { RunFolder } from "./run_folder.ts";

export interface RunOptions {
  seconds: number;
  outputBytes: number;
  megabytes?: number;
  /** More arguments for this run. They stay text, even in a shell command. */
  args?: string[];
  /** A generator's seed. It replaces `{seed}` in the command, or else is the last argument. */
  seed?: string;
  /** More environment variables for this run. */
  settings?: Record<string, string>;
  /**
   * A program that is built from source also gets the input as a file of this name. A command does
   * not.
   */
  inputFile?: string;
  /** If source writes one file, that is its output even if it also printed something. */
  prefersFile?: boolean;
  /** Takes all the output, of which the execution then keeps only the start. */
  sink?: (chunk: Uint8Array) => void;
  /** Ends this run alone, as Ctrl-C would. */
  cancel?: AbortSignal;
}

/** What came of one run. */
export interface Execution {
  /** What it printed, or what it wrote to `outputFile`. */
  stdout: Buffer;
  /** The end of its standard error, followed by what the sanitizers logged. */
  stderr: string;
  /** The files that source wrote in its folder, without empty ones and the unchanged input. */
  files: string[];
  /** The one of `files` that was taken as its output. */
  outputFile?: string;
  /** Set if the program did not end by itself. */
  stopped?: "time" | "output" | "memory";
  /** Why it may have been slower than on a judge. */
  whySlow?: string;
  /** Set unless it ended with exit code 0, as in "exit code 3" or "signal SIGSEGV". */
  crash?: string;
  /** Set unless a signal ended it. */
  exitCode?: number;
  /** What it or one of its threads died of, or what a sanitizer found. The exit code may be 0. */
  crashReport?: CrashReport;
  /** Whether a Python or JVM thread, other than the main one, died of an uncaught exception. */
  threadDied: boolean;
  /** The time that was judged, which is over the limit only if the program was stopped for it. */
  seconds: number;
  /** The time on the wall clock. */
  wallSeconds: number;
  /** The peak, if the program ran long enough to be measured. */
  megabytes?: number;
  /** Set if a worker made the run. A failure must then be confirmed in an ordinary run. */
  isFromWorker?: boolean;
}

/** The command with the arguments and the seed of one run. */
export function commandFor(command: CommandLine, { args = [], seed }: RunOptions): CommandLine {
  const whole = withArguments(command, args);
  return seed === undefined ? whole : withSeed(whole, seed);
}

const STDOUT_KEPT = 1 << 20;
const SANITIZER_LOG_KEPT = 1 << 16;

/**
 * Files may exceed the output limit by this much, since a program may also write a large debugging
 * log.
 */
const SPARE_FILE_BYTES = 64 << 20;
/** What a JVM may use beside its heap, which has the whole memory limit. */
const JVM_MB = 64;

/** Collects what a run prints, and hands it to the run's `sink`. */
export class Output {
  size = 0;
  private chunks: Uint8Array[] = [];
  /** With `prefersFile`, what is printed waits here, since a file may yet take its place. */
  private held: Spool | undefined;
  private readonly options: RunOptions;

  constructor(options: RunOptions) {
    this.options = options;
    if (options.prefersFile && options.sink) this.held = new Spool();
  }

  get isOverLimit(): boolean {
    return this.size > this.options.outputBytes;
  }

  /** The chunk is kept, so its memory must not be used again. */
  write(chunk: Uint8Array): void {
    const { sink } = this.options;
    (this.held?.write ?? sink)?.(chunk);
    if (!sink || this.size < STDOUT_KEPT) this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** Gives the output that is kept. A file's content takes the place of what was printed. */
  finish(file?: Content): Buffer {
    const { held } = this;
    this.held = undefined;
    try {
      const source = (file ?? held?.content)?.();
      if (source) [this.size, this.chunks] = [0, []];
      for (let chunk = source?.(); chunk && !this.isOverLimit; chunk = source?.())
        this.write(Buffer.from(chunk));
      return Buffer.concat(this.chunks);
    } finally {
      held?.close();
    }
  }
}

/** The memory past which a program that is still running must be stopped, if it has a limit. */
export function mostMegabytes(command: CommandLine, { megabytes }: RunOptions): number | undefined {
  return megabytes && megabytes + (command.hasHeapLimit ? JVM_MB : 0);
}

/** Whether a program that is still running has written so much to files that it must be stopped. */
export function hasRunawayFiles(folder: RunFolder, { outputBytes }: RunOptions): boolean {
  return sum(folder.writtenFiles(), ({ size }) => size) > outputBytes + SPARE_FILE_BYTES;
}

/** Windows reports a crash as an exit code. */
const WINDOWS_CRASHES: Partial<Record<number, string>> = {
  0xc0000005: "access violation",
  0xc0000094: "division by zero",
  0xc00000fd: "stack overflow",
  0xc0000135: "a DLL was not found",
  0xc0000374: "heap corruption",
  0xc0000409: "abort, or a stack buffer overrun",
};

export function signalName(number: number): string | null {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0] ?? null;
}

function crashOf({ shell }: CommandLine, { code, signal }: Ending): string | undefined {
  if (code === null) return `signal ${signal ?? "unknown"}`;
  if (code === 0) return undefined;
  const crash = WINDOWS_CRASHES[code >>> 0];
  if (crash) return `${crash} (0x${(code >>> 0).toString(16).toUpperCase()})`;
  // A shell reports its child's death by signal N as 128 + N.
  const name = signalName(code - 128);
  return `exit code ${code}${shell && name ? ` (${name})` : ""}`;
}

/** What was seen of a process from outside. */
export interface Ending extends Pick<
  Execution,
  "stderr" | "stopped" | "seconds" | "wallSeconds" | "megabytes"
> {
  /** The exit code, or null if a signal ended it. */
  code: number | null;
  /** Such as "SIGSEGV". */
  signal: string | null;
  output: Output;
}

// A command or a Kotlin program has no launcher of ours to leave notes, so its standard error is
// matched instead.
const THREAD_DEATH = /^Exception in thread (?!"main" )(".*" [\w.$]+(:|\r?$)|.*:\r?\nTraceback )/m;
const HEAP_OVERFLOW = /^Exception in thread .*OutOfMemoryError: (Java heap|GC overhead)/m;

/** Works out what came of a run that has ended. Call it before the folder is emptied. */
export function executionOf(
  command: CommandLine,
  options: RunOptions,
  folder: RunFolder,
  ending: Ending,
): Execution {
  const { output, stderr, seconds, wallSeconds, megabytes } = ending;
  const { language } = command;
  const written = folder.writtenFiles();
  const isOutput = written.length === 1 && (output.size === 0 || options.prefersFile);
  const file = isOutput ? written[0] : undefined;
  const stdout = output.finish(file && fileContent(join(folder.path, file.name), file.size));

  const notes = folder.notes();
  const hasNoLauncher = language === undefined || language === "Kotlin";
  const threadDied = notes.threadDied || (hasNoLauncher && THREAD_DEATH.test(stderr));
  const isHeapFull = notes.isHeapFull || (hasNoLauncher && HEAP_OVERFLOW.test(stderr));
  const crash = crashOf(command, ending);
  const hasDied = threadDied || (crash !== undefined && !ending.stopped);

  let { stopped } = ending;
  // A program that writes its output to a file may reach the time limit first. It still gets OLE,
  // as it would have by printing.
  if (output.isOverLimit && stopped !== "memory") stopped = "output";
  if (isHeapFull && command.hasHeapLimit) stopped ??= "memory";
  return {
    stdout,
    stderr: stderr + notes.sanitizerLog.slice(0, SANITIZER_LOG_KEPT),
    files: written.map(({ name }) => name),
    outputFile: file?.name,
    stopped,
    whySlow: command.whySlow,
    crash,
    exitCode: ending.code ?? undefined,
    crashReport: crashReportOf(command, { stderr, sanitizerLog: notes.sanitizerLog, hasDied }),
    threadDied,
    seconds,
    wallSeconds,
    megabytes,
  };
}
