// Measures the time and memory of whole processes, for `bench`.
import type { ChildProcess } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { Interrupted, interruptible } from "../system/interrupt.ts";
import { inputFile } from "../system/temp_file.ts";
import { CannotRun, type CommandLine } from "./command_line.ts";
import { killGroup, launch, plainEnvironment } from "./launch.ts";
import { megabytesUsed } from "./resource_usage.ts";
import { cannotStart } from "./start_failure.ts";

/** Returns the seconds that the command took. */
function run(
  command: CommandLine,
  input: Uint8Array,
  stdout: "pipe" | "ignore",
  watch?: (child: ChildProcess) => void,
): Promise<number> {
  return interruptible(async (interrupt) => {
    const stdin = inputFile(input);
    const environment = plainEnvironment();
    const started = performance.now();
    const child = launch(command, [stdin, stdout, "inherit"], environment);
    interrupt.addEventListener("abort", () => killGroup(child));
    watch?.(child);
    await once(child, "close").catch((error: unknown) => {
      throw cannotStart(command, error);
    });
    if (interrupt.aborted) throw new Interrupted();
    if (child.exitCode === 0) return (performance.now() - started) / 1000;
    throw new CannotRun(
      `${command.text} ended with ${child.signalCode ?? `exit code ${String(child.exitCode)}`}`,
    );
  });
}

/** Returns a hash of the output, and the peak memory. */
export async function runUntimed(
  command: CommandLine,
  input: Uint8Array,
): Promise<{ hash: string; peak: number }> {
  const hash = createHash("sha256");
  let peak = 0;
  let timer: NodeJS.Timeout | undefined;
  await run(command, input, "pipe", (child) => {
    child.stdout?.on("data", (chunk: Buffer) => hash.update(chunk));
    timer = setInterval(() => (peak = Math.max(peak, megabytesUsed(child.pid ?? 0))), 2);
  }).finally(() => clearInterval(timer));
  return { hash: hash.digest("hex"), peak };
}

/** The median seconds of each command. They take turns, so that a busy spell slows all alike. */
export async function medianSeconds(
  commands: CommandLine[],
  input: Uint8Array,
  rounds: number,
): Promise<number[]> {
  const times = commands.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      times[index].push(await run(command, input, "ignore"));
    }
  }
  return times.map((seconds) => seconds.sort((a, b) => a - b)[rounds >> 1]);
}
