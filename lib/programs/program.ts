// Runs someone else's program. zx's `$` will not do: it starts a shell for each run, and feeds input
// through a pipe, so that it dies of EPIPE when a program leaves its input unread.
import { openSync } from "node:fs";
import { Interrupted } from "../system/interrupt.ts";
import { inputFile, uniqueName } from "../system/temp_file.ts";
import { startClock, startUpSeconds } from "./clock.ts";
import type { CommandLine } from "./command_line.ts";
import {
  commandFor,
  type Ending,
  type Execution,
  executionOf,
  hasRunawayFiles,
  mostMegabytes,
  Output,
  type RunOptions,
} from "./execution.ts";
import { killGroup, killMarked, launch, plainEnvironment } from "./launch.ts";
import { CAN_MEASURE, megabytesUsed } from "./resource_usage.ts";
import { checkInputFileName, RunFolder } from "./run_folder.ts";
import { cannotStart, startFailure } from "./start_failure.ts";
import { MARK } from "./watchdog.ts";

export type { Execution, RunOptions };

type Input = Uint8Array | { path: string };

/** Runs one program on bytes, or on a file. Rejects with Interrupted after Ctrl-C. */
export type Program = (input: Input, options: RunOptions) => Promise<Execution>;

/** Enough for the trace of a Java stack overflow. */
const STDERR_KEPT = 1 << 17;
/** How long a finished program's pipes may stay open before the processes that hold them are killed. */
const LINGER_MS = 100;
/** How often memory is measured, with a limit on it and without. */
const SAMPLE_MS = { limited: 4, free: 50 };
/** How often the size of the program's files is measured. */
const FILE_SAMPLE_MS = 50;

interface Run {
  input: Input;
  options: RunOptions;
  environment: NodeJS.ProcessEnv;
  folder: RunFolder;
  /** Each of these kills the process. */
  signals: AbortSignal[];
}

/** Starts the process, enforces its limits, and waits for its end. */
function runToEnd(
  command: CommandLine,
  { input, options, environment, folder, signals }: Run,
): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const startUp = startUpSeconds(command);
    const id = uniqueName();
    const cwd = command.source === undefined ? undefined : folder.path;
    const env = { ...environment, ...folder.settings(environment), [MARK]: id };
    const child = launch(
      commandFor(command, options),
      ["path" in input ? openSync(input.path, "r") : inputFile(input), "pipe", "pipe"],
      cwd ? { ...env, PWD: cwd } : env,
      options.megabytes,
      cwd,
    );
    const { pid = 0 } = child;

    const output = new Output(options);
    let stderr = Buffer.alloc(0);
    const seen: Pick<Ending, "stopped" | "seconds" | "wallSeconds" | "megabytes"> = {
      seconds: 0,
      wallSeconds: 0,
    };

    const kill = (): void => {
      killGroup(child);
      killMarked(id);
      child.stdout?.destroy();
      child.stderr?.destroy();
    };
    const stop = (why: Execution["stopped"]): void => {
      seen.stopped ??= why;
      kill();
    };
    const memoryLimit = mostMegabytes(command, options) ?? Infinity;
    const measureMemory = (): void => {
      const megabytes = Math.max(seen.megabytes ?? 0, megabytesUsed(pid));
      if (megabytes > 0) seen.megabytes = megabytes;
      if (megabytes > memoryLimit) stop("memory");
    };
    const measureFiles = (): void => {
      if (hasRunawayFiles(folder, options)) stop("output");
    };
    const stopClock = startClock(pid, options.seconds, startUp, () => stop("time"));
    const memoryMs = options.megabytes ? SAMPLE_MS.limited : SAMPLE_MS.free;
    const samplers = [
      CAN_MEASURE ? setInterval(measureMemory, memoryMs) : undefined,
      cwd ? setInterval(measureFiles, FILE_SAMPLE_MS) : undefined,
    ];
    let lingering: NodeJS.Timeout | undefined;
    for (const signal of signals) signal.addEventListener("abort", kill);

    child.stdout?.on("data", (chunk: Buffer) => {
      try {
        output.write(chunk);
      } catch (error) {
        kill();
        reject(error instanceof Error ? error : new Error(String(error)));
      }
      if (output.isOverLimit) stop("output");
    });
    child.stderr?.on(
      "data",
      (chunk: Buffer) => (stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_KEPT)),
    );
    child.on("error", (error) => {
      stopClock();
      reject(cannotStart(command, error));
    });
    child.on("exit", () => {
      Object.assign(seen, stopClock());
      killGroup(child);
      samplers.forEach(clearInterval);
      // After one more turn of the event loop, so that output still in a pipe is read first.
      lingering = setTimeout(() => setImmediate(() => lingering && kill()), LINGER_MS);
    });
    child.on("close", (code, signal) => {
      samplers.forEach(clearInterval);
      clearTimeout(lingering);
      lingering = undefined;
      for (const each of signals) each.removeEventListener("abort", kill);
      resolve({ ...seen, code, signal, output, stderr: stderr.toString() });
    });
  });
}

/** `settings` are environment variables for every run. */
export function programOf(
  command: CommandLine,
  interrupt: AbortSignal,
  settings: NodeJS.ProcessEnv = {},
): Program {
  const usual = { ...plainEnvironment(), ...settings };
  return async (input, options) => {
    const signals = options.cancel ? [interrupt, options.cancel] : [interrupt];
    const isInterrupted = (): boolean => signals.some(({ aborted }) => aborted);
    if (isInterrupted()) throw new Interrupted();
    const folder = new RunFolder();
    try {
      folder.placeOwn(command.namedPaths, options.inputFile);
      if (options.inputFile !== undefined && command.source !== undefined) {
        checkInputFileName(options.inputFile);
        folder.place(options.inputFile, input);
      }
      const environment = { ...usual, ...options.settings };
      const ending = await runToEnd(command, { input, options, environment, folder, signals });
      const execution = executionOf(command, options, folder, ending);
      if (isInterrupted()) throw new Interrupted();
      const failure =
        ending.output.size === 0 && !ending.stopped
          ? startFailure(command, ending.stderr, ending.code)
          : undefined;
      if (failure) throw failure;
      return execution;
    } finally {
      folder.remove();
    }
  };
}
