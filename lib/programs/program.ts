// Runs a contestant's program. zx's `$` will not do: it dies when a child leaves its input unread,
// and its timeout lets a child that ignores SIGTERM run on.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync } from "node:fs";
import { constants } from "node:os";
import { cannotStart, type CommandLine, startFailure } from "./command_line.ts";
import { inputFile } from "./input_file.ts";
import { killGroup, killMarked, MARK } from "./kill.ts";

export interface Limits {
  seconds: number;
  outputBytes: number;
}

/** What came of one run. */
export interface Execution {
  stdout: Buffer;
  /** Only its end. */
  stderr: string;
  /** Set if the program did not end by itself. */
  stopped?: "time" | "output";
  /** Set unless it ended with exit code 0, as in "exit code 3" or "signal SIGSEGV". */
  crash?: string;
  seconds: number;
}

/** Runs one program on an input. Rejects with Interrupted after Ctrl-C. */
export type Program = (input: Uint8Array, limits: Limits) => Promise<Execution>;

export class Interrupted extends Error {}

const STDERR_KEPT = 4096;
/** How long a finished program's pipes may stay open before whoever holds them is hunted down. */
const LINGER_MS = 100;

function crashOf(
  { shell }: CommandLine,
  code: number | null,
  signal: string | null,
): string | undefined {
  if (code === null) return `signal ${signal ?? "unknown"}`;
  // A shell reports its child's death by signal N as 128 + N.
  const name = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  return code === 0 ? undefined : `exit code ${code}${shell && name ? ` (${name})` : ""}`;
}

function launch(command: CommandLine, stdin: number, env: NodeJS.ProcessEnv): ChildProcess {
  // In a process group of its own, to be killed as one.
  const detached = process.platform !== "win32";
  try {
    return spawn(command.file, command.args, {
      shell: command.shell,
      detached,
      env,
      stdio: [stdin, "pipe", "pipe"],
    });
  } catch (error) {
    throw cannotStart(command, error);
  } finally {
    closeSync(stdin);
  }
}

export function programOf(command: CommandLine, interrupt: AbortSignal): Program {
  const environment = { ...process.env };
  return (input, limits) =>
    new Promise((resolve, reject) => {
      if (interrupt.aborted) throw new Interrupted();
      const id = randomUUID();
      const child = launch(command, inputFile(input), { ...environment, [MARK]: id });
      const started = performance.now();

      const chunks: Buffer[] = [];
      let length = 0;
      let stderr = Buffer.alloc(0);
      let stopped: Execution["stopped"];
      let seconds = 0;

      const stop = (): void => {
        killGroup(child);
        killMarked(id);
        child.stdout?.destroy();
        child.stderr?.destroy();
      };
      let timer = setTimeout(() => {
        stopped ??= "time";
        stop();
      }, limits.seconds * 1000);
      interrupt.addEventListener("abort", stop);

      child.stdout?.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        if ((length += chunk.length) <= limits.outputBytes) return;
        stopped ??= "output";
        stop();
      });
      child.stderr?.on("data", (chunk: Buffer) => {
        stderr = Buffer.concat([stderr, chunk.subarray(-STDERR_KEPT)]).subarray(-STDERR_KEPT);
      });
      child.on("error", (error) => reject(cannotStart(command, error)));
      child.on("exit", () => {
        seconds = (performance.now() - started) / 1000;
        killGroup(child);
        clearTimeout(timer);
        // After one more turn of the event loop, so that output still in a pipe is read first.
        timer = setTimeout(() => setImmediate(stop), LINGER_MS);
      });
      child.on("close", (code, signal) => {
        clearTimeout(timer);
        interrupt.removeEventListener("abort", stop);
        const crash = crashOf(command, code, signal);
        const execution = {
          stdout: Buffer.concat(chunks),
          stderr: stderr.toString(),
          stopped,
          crash,
          seconds,
        };
        const failure =
          length === 0 && !stopped ? startFailure(command, execution.stderr) : undefined;
        if (interrupt.aborted) reject(new Interrupted());
        else if (failure) reject(failure);
        else resolve(execution);
      });
    });
}
