// Runs someone else's program. zx's `$` will not do: it starts a shell for each run, and feeds input
// through a pipe, so that it dies of EPIPE when a program leaves its input unread.
import { openSync } from "node:fs";
import { constants } from "node:os";
import { Interrupted } from "../system/interrupt.ts";
import { inputFile, uniqueName } from "../system/temp_file.ts";
import { startClock, startUpSeconds } from "./clock.ts";
import { type CommandLine, withArguments } from "./command_line.ts";
import { killGroup, killMarked, launch, MARK, plainEnvironment } from "./launch.ts";
import { CAN_MEASURE, megabytesUsed } from "./resource_usage.ts";
import { cannotStart, startFailure } from "./start_failure.ts";

export interface RunOptions {
  seconds: number;
  outputBytes: number;
  megabytes?: number;
  /** More arguments for this run. They stay text, even in a shell command. */
  args?: string[];
  /** Takes all the output, of which the execution then keeps only the start. */
  sink?: (chunk: Uint8Array) => void;
  /** Ends this run alone, as Ctrl-C would. */
  cancel?: AbortSignal;
}

/** What came of one run. */
export interface Execution {
  stdout: Buffer;
  /** Only its end. */
  stderr: string;
  /** Set if the program did not end by itself. */
  stopped?: "time" | "output" | "memory";
  /** Why it may have been slower than on a judge. */
  whySlow?: string;
  /** Set unless it ended with exit code 0, as in "exit code 3" or "signal SIGSEGV". */
  crash?: string;
  /** Set unless a signal ended it. */
  exitCode?: number;
  /** The time that was judged, which is over the limit only if the program was stopped for it. */
  seconds: number;
  /** The time that was waited. */
  wallSeconds: number;
  /** The peak, if the program ran long enough to be measured. */
  megabytes?: number;
}

/** Runs one program on bytes, or on a file. Rejects with Interrupted after Ctrl-C. */
export type Program = (
  input: Uint8Array | { path: string },
  options: RunOptions,
) => Promise<Execution>;

/** Enough for a sanitizer's report, or the trace of a Java stack overflow. */
const STDERR_KEPT = 1 << 17;
const STDOUT_KEPT = 1 << 20;
/** How long a finished program's pipes may stay open before the processes that hold them are killed. */
const LINGER_MS = 100;
/** How often memory is measured, with a limit on it and without. */
const SAMPLE_MS = { limited: 4, free: 50 };
/** What a JVM may use beside its heap, which has the whole memory limit. */
const JVM_MB = 64;
const HEAP_IS_FULL = /^Exception in thread .*OutOfMemoryError: (Java heap|GC overhead)/m;

/** Windows reports a crash as an exit code. */
const WINDOWS_CRASHES: Partial<Record<number, string>> = {
  0xc0000005: "access violation",
  0xc0000094: "division by zero",
  0xc00000fd: "stack overflow",
  0xc0000135: "a DLL was not found",
  0xc0000374: "heap corruption",
  0xc0000409: "abort, or a stack buffer overrun",
};

function crashOf(
  { shell }: CommandLine,
  code: number | null,
  signal: string | null,
): string | undefined {
  if (code === null) return `signal ${signal ?? "unknown"}`;
  if (code === 0) return undefined;
  const crash = WINDOWS_CRASHES[code >>> 0];
  if (crash) return `${crash} (0x${(code >>> 0).toString(16).toUpperCase()})`;
  // A shell reports its child's death by signal N as 128 + N.
  const name = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  return `exit code ${code}${shell && name ? ` (${name})` : ""}`;
}

export function programOf(
  command: CommandLine,
  interrupt: AbortSignal,
  settings: NodeJS.ProcessEnv = {},
): Program {
  const environment = { ...plainEnvironment(), ...settings };
  return (input, options) =>
    new Promise((resolve, reject) => {
      const signals = options.cancel ? [interrupt, options.cancel] : [interrupt];
      if (signals.some(({ aborted }) => aborted)) throw new Interrupted();
      const startUp = startUpSeconds(command);
      const id = uniqueName();
      const stdin = "path" in input ? openSync(input.path, "r") : inputFile(input);
      const child = launch(
        withArguments(command, options.args ?? []),
        [stdin, "pipe", "pipe"],
        { ...environment, [MARK]: id },
        options.megabytes,
      );
      const { pid = 0 } = child;

      const chunks: Buffer[] = [];
      let length = 0;
      let stderr = Buffer.alloc(0);
      const result: Omit<Execution, "stdout" | "stderr"> = { seconds: 0, wallSeconds: 0 };

      const kill = (): void => {
        killGroup(child);
        killMarked(id);
        child.stdout?.destroy();
        child.stderr?.destroy();
      };
      const stop = (why: Execution["stopped"]): void => {
        result.stopped ??= why;
        kill();
      };
      const mostMegabytes = (options.megabytes ?? Infinity) + (command.hasHeapLimit ? JVM_MB : 0);
      const measure = (): void => {
        const megabytes = Math.max(result.megabytes ?? 0, megabytesUsed(pid));
        if (megabytes > 0) result.megabytes = megabytes;
        if (megabytes > mostMegabytes) stop("memory");
      };
      const stopClock = startClock(pid, options.seconds, startUp, () => stop("time"));
      const sampler = CAN_MEASURE
        ? setInterval(measure, options.megabytes ? SAMPLE_MS.limited : SAMPLE_MS.free)
        : undefined;
      let lingering: NodeJS.Timeout | undefined;
      for (const signal of signals) signal.addEventListener("abort", kill);

      child.stdout?.on("data", (chunk: Buffer) => {
        try {
          options.sink?.(chunk);
        } catch (error) {
          kill();
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        if (!options.sink || length < STDOUT_KEPT) chunks.push(chunk);
        if ((length += chunk.length) > options.outputBytes) stop("output");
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
        Object.assign(result, stopClock());
        killGroup(child);
        clearInterval(sampler);
        // After one more turn of the event loop, so that output still in a pipe is read first.
        lingering = setTimeout(() => setImmediate(() => lingering && kill()), LINGER_MS);
      });
      child.on("close", (code, signal) => {
        clearInterval(sampler);
        clearTimeout(lingering);
        lingering = undefined;
        for (const each of signals) each.removeEventListener("abort", kill);
        const crash = crashOf(command, code, signal);
        const execution = {
          ...result,
          stdout: Buffer.concat(chunks),
          stderr: stderr.toString(),
          whySlow: command.whySlow,
          crash,
          exitCode: code ?? undefined,
        };
        if (command.hasHeapLimit && HEAP_IS_FULL.test(execution.stderr))
          execution.stopped ??= "memory";
        const failure =
          length === 0 && !result.stopped
            ? startFailure(command, execution.stderr, code !== 0)
            : undefined;
        if (signals.some(({ aborted }) => aborted)) reject(new Interrupted());
        else if (failure) reject(failure);
        else resolve(execution);
      });
    });
}
