import { performance } from "node:perf_hooks";
import { type CommandLine, programName } from "./command_line.ts";
import { runTool } from "./launch.ts";
import {
  CAN_MEASURE,
  processorUse,
  secondsKeptWaiting,
  secondsOfEndedChildren,
} from "./resource_usage.ts";

const SAMPLE_SECONDS = 0.05;

/** However busy the machine is, a run ends after this long. */
const mostWallSeconds = (limit: number): number => 10 * limit + 30;

/** The arguments that make each runtime start and then exit at once. */
const IDLE_ARGUMENTS: [RegExp, string[]][] = [
  [/^java$/, ["-version"]],
  [/^node$/, ["-e", ""]],
  [/^(py|python|pypy)[\d.]*$/, ["-c", ""]],
];

const startUps = new Map<string, number>();

/** How long the command's runtime takes before any of the program runs. It is measured once. */
export function startUpSeconds({ file, shell }: CommandLine): number {
  const args = IDLE_ARGUMENTS.find(([name]) => name.test(programName(file)))?.[1];
  if (!args || shell) return 0;
  if (!startUps.has(file)) {
    const processorBefore = secondsOfEndedChildren();
    const started = performance.now();
    runTool([file, ...args], { timeout: 10_000 });
    const wall = (performance.now() - started) / 1000;
    const processor = CAN_MEASURE ? secondsOfEndedChildren() - processorBefore : Infinity;
    startUps.set(file, Math.min(wall, processor));
  }
  return startUps.get(file) ?? 0;
}

/** Running totals, in seconds. */
export interface Reading {
  wall: number;
  /** The program's processor time. */
  processor: number;
  /**
   * The time in which stackgrid was busy or waiting for a processor, and so did not read the
   * output.
   */
  unread: number;
  /** Whether it was running or ready to run, as opposed to asleep. */
  isWorking: boolean;
}

/**
 * The time that a program is judged on: its processor time, and the time that it sleeps. Waiting for
 * a processor, or for us to read its output, is not its fault. Where processor time cannot be seen,
 * the program always seems to sleep. It is then judged on wall time, less the time that we were busy.
 */
export class Clock {
  private last: Reading;
  private asleep = 0;
  private readonly first: Reading;
  private readonly startUp: number;

  constructor(first: Reading, startUp: number) {
    this.first = first;
    this.last = first;
    this.startUp = startUp;
  }

  advance(reading: Reading): void {
    const { last } = this;
    // A process that has ended no longer shows its time.
    const processor = Math.max(reading.processor, last.processor);
    const explained = processor - last.processor + reading.unread - last.unread;
    if (!reading.isWorking) this.asleep += Math.max(0, reading.wall - last.wall - explained);
    this.last = { ...reading, processor };
  }

  get wallSeconds(): number {
    return this.last.wall - this.first.wall;
  }

  get seconds(): number {
    // Threads that run side by side use more processor time than passes.
    const used = Math.min(this.wallSeconds, this.last.processor + this.asleep);
    return Math.max(0, used - this.startUp);
  }
}

function takeReading(pid?: number): Reading {
  const use = pid === undefined ? { seconds: 0, isWorking: false } : processorUse(pid);
  const busy = performance.eventLoopUtilization().active / 1000;
  return {
    wall: performance.now() / 1000,
    processor: use.seconds,
    unread: busy + secondsKeptWaiting(),
    isWorking: use.isWorking,
  };
}

/**
 * Times a process that has just started, and calls `expire` once it has had its limit.
 * Returns a function that stops the clock and gives its times.
 */
export function startClock(
  pid: number,
  limit: number,
  startUp: number,
  expire: () => void,
): () => { seconds: number; wallSeconds: number } {
  const clock = new Clock(takeReading(), startUp);
  let state: "running" | "expired" | "stopped" = "running";
  let timer: NodeJS.Timeout;
  const checkLater = (): void => {
    const seconds = Math.min(SAMPLE_SECONDS, limit - clock.seconds + 0.005);
    // After one more turn of the event loop, so that a program that has ended is seen to have.
    timer = setTimeout(() => setImmediate(check), seconds * 1000);
  };
  const check = (): void => {
    if (state !== "running") return;
    clock.advance(takeReading(pid));
    if (clock.seconds < limit && clock.wallSeconds < mostWallSeconds(limit)) checkLater();
    else {
      state = "expired";
      expire();
    }
  };
  checkLater();
  return () => {
    clearTimeout(timer);
    const hasExpired = state === "expired";
    state = "stopped";
    clock.advance(takeReading());
    // A program that ended by itself between two readings is counted as within the limit.
    const seconds = hasExpired ? Math.max(limit, clock.seconds) : Math.min(limit, clock.seconds);
    return { seconds, wallSeconds: clock.wallSeconds };
  };
}
