import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { performance } from "node:perf_hooks";
import type { CommandLine } from "./command_line.ts";
import { secondsKeptWaiting } from "./usage.ts";

/** However busy the machine is, a run ends after this many times its limit. */
const MOST_PATIENCE = 10;

/** What makes each runtime start and do nothing. */
const IDLE: [RegExp, string[]][] = [
  [/^java$/, ["-version"]],
  [/^node$/, ["-e", ""]],
  [/^(python|pypy)[\d.]*$/, ["-c", ""]],
];

const startUps = new Map<string, number>();

/** How long the command's runtime takes before any of the program runs. */
function startUpSeconds({ file }: CommandLine): number {
  const args = IDLE.find(([name]) => name.test(basename(file, ".exe")))?.[1];
  if (args && !startUps.has(file)) {
    const started = performance.now();
    spawnSync(file, args, { stdio: "ignore", timeout: 10_000, windowsHide: true });
    startUps.set(file, (performance.now() - started) / 1000);
  }
  return startUps.get(file) ?? 0;
}

/**
 * Calls `expire` once a program has had its time. That leaves out its runtime's start-up, its waits
 * for a processor, and our own busy spells, in which its output was not being read.
 * Returns a function that calls it off.
 */
export function deadline(
  command: CommandLine,
  pid: number,
  seconds: number,
  expire: () => void,
): () => void {
  const started = performance.now();
  const before = performance.eventLoopUtilization();
  let isOff = false;
  const check = (): void => {
    if (isOff) return;
    const passed = (performance.now() - started) / 1000;
    const busy = performance.eventLoopUtilization(before).active / 1000;
    const left =
      seconds + startUpSeconds(command) + Math.max(busy, secondsKeptWaiting(pid)) - passed;
    if (left < 0.005 || passed > MOST_PATIENCE * seconds + startUpSeconds(command)) expire();
    else timer = wait(left);
  };
  // After one more turn of the event loop, so that a program that has ended is seen to have.
  const wait = (time: number): NodeJS.Timeout => setTimeout(() => setImmediate(check), time * 1000);
  let timer = wait(seconds);
  return () => {
    isOff = true;
    clearTimeout(timer);
  };
}
