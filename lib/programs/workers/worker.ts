// One server process, which runs a program on one input after another.
//
// The server's standard input, output and error are files, which we fill and read. Its descriptor 3
// is a socket. A request is its length in four bytes, and then words that each end in a zero byte:
// NAME=VALUE for each setting, an empty word, and the arguments. A reply is a line: "ready" at the
// start, "unfit" if the run could not end as a process would, or else three numbers. They are the
// exit code (or minus the signal), the microseconds that the run took, and its peak kilobytes.
import type { ChildProcess } from "node:child_process";
import { closeSync, fstatSync, ftruncateSync, openSync, readSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { ifPossible } from "../../system/system_error.ts";
import { namelessFile, uniqueName, writeAt } from "../../system/temp_file.ts";
import type { CommandLine } from "../command_line.ts";
import {
  type Execution,
  executionOf,
  mostMegabytes,
  Output,
  type RunOptions,
  signalName,
} from "../execution.ts";
import { killGroup, killMarked, launch } from "../launch.ts";
import { CAN_MEASURE, megabytesUsed, processorUse } from "../resource_usage.ts";
import { MARK } from "../watchdog.ts";
import { WorkerFolder } from "./worker_folder.ts";

/** How to start the server for one program. */
export interface Server {
  words: string[];
  /** Where the arguments that a request carries begin among those of the program's command. */
  argumentsStart: number;
  /** A worker is replaced after working this long, so that hash seeds and addresses vary. */
  lifeSeconds: number;
}

/**
 * Why a worker has no result. An "unfit" run came near a limit or did what a worker cannot follow.
 * A worker that "died" ended without being told to.
 */
export type NoResult = "unfit" | "died" | "cancelled";

/** A run that writes this much to any one file is left to an ordinary run. */
const MOST_BYTES = 1 << 20;
/** A forked run's peak leaves out the pages that it shares with the server and does not touch. */
const SHARED_MB = 16;
/** A run in a warm JVM may take this much less time than an ordinary run. */
const WARM_SECONDS = 0.4;
const WATCH_MS = 20;
/** A worker ends after being idle this long, plus ten times as long as it took to start. */
const IDLE_MS = 3000;
const START_SECONDS = 20;

/** The server ignores SIGHUP, so that signal ends only a run's processes. No file grows past 8 MB. */
const SET_UP = `trap '' HUP; ulimit -f 16384; exec "$@"`;

/** We stop these as we exit. After `kill -9`, the watchdog does. */
const alive = new Set<Worker>();
process.on("exit", () => alive.forEach((worker) => worker.stop()));

/** Emptying a file takes several times as long on a disk as in memory. */
function scratchFile(): number {
  return ifPossible(() => namelessFile("/dev/shm")) ?? namelessFile();
}

const readBuffer = Buffer.allocUnsafeSlow(MOST_BYTES);

/** Reads up to MOST_BYTES of a file, and empties it. */
function drain(file: number): Buffer {
  const length = readSync(file, readBuffer, 0, MOST_BYTES, 0);
  if (length > 0) ftruncateSync(file);
  return Buffer.from(readBuffer.subarray(0, length));
}

function requestOf(args: string[], settings: RunOptions["settings"] = {}): Buffer {
  const words = [...Object.entries(settings).map((setting) => setting.join("=")), "", ...args];
  const request = Buffer.from(`size${words.join("\0")}\0`);
  request.writeUInt32BE(request.length - 4);
  return request;
}

/** A reply that is awaited. */
interface Wait {
  options: Pick<RunOptions, "seconds" | "megabytes" | "cancel">;
  /** Takes the reply, or a NoResult, or "time". */
  end: (reply: string) => void;
  /** The server's processor time when a tenth of the time limit had passed. */
  processorBefore?: number;
  isLate?: boolean;
}

export class Worker {
  /** Whether the server came up. Until then it takes no run. */
  readonly started: Promise<boolean>;
  isStopped = false;
  /** How long the server took to come up. */
  startMs = 0;

  private workedSeconds = 0;
  private readonly server: Server;
  private readonly interrupt: AbortSignal;
  private readonly id = uniqueName();
  private readonly folder = new WorkerFolder();
  private readonly files = { input: scratchFile(), stdout: scratchFile(), stderr: scratchFile() };
  private readonly child: ChildProcess;
  private readonly socket: Socket;
  /** One timer serves all runs. It keeps Node from exiting only while one is under way. */
  private readonly timer: NodeJS.Timeout;
  private wait: Wait | undefined;
  /** When the wait began, or else when the last one ended. */
  private since = 0;

  constructor(
    server: Server,
    interrupt: AbortSignal,
    usual: NodeJS.ProcessEnv,
    megabytes?: number,
  ) {
    this.server = server;
    this.interrupt = interrupt;
    const { folder, files } = this;
    this.child = launch(
      {
        text: "a worker",
        file: "/bin/sh",
        args: ["-c", SET_UP, "sh", ...server.words],
        shell: false,
      },
      [openSync(`/dev/fd/${files.input}`, "r"), files.stdout, files.stderr, "pipe"],
      { ...usual, ...folder.settings(usual), [MARK]: this.id, PWD: folder.path },
      megabytes,
      folder.path,
    );
    const died = (): void => this.stop("died");
    this.child.on("error", died).on("exit", died).unref();
    this.socket = (this.child.stdio[3] as Socket).on("error", died).unref();
    // A reply is one short write, and so arrives whole.
    this.socket.on("data", (reply: Buffer) => this.wait?.end(reply.toString().trim()));
    this.timer = setInterval(() => setImmediate(this.watch), WATCH_MS).unref();
    alive.add(this);
    const began = performance.now();
    this.started = this.reply({ seconds: START_SECONDS }).then((reply) => {
      this.startMs = performance.now() - began;
      if (reply !== "ready") this.stop();
      // A runtime may have printed a notice as it started.
      if (!this.isStopped) [files.stdout, files.stderr].forEach(drain);
      return reply === "ready";
    });
  }

  get isOld(): boolean {
    return this.workedSeconds > this.server.lifeSeconds;
  }

  /** `command` has all the arguments of this run. */
  async run(
    command: CommandLine,
    input: Uint8Array,
    options: RunOptions,
  ): Promise<Execution | NoResult> {
    const { folder, files } = this;
    const request = requestOf(command.args.slice(this.server.argumentsStart), options.settings);
    if (request.length > MOST_BYTES) return "unfit";
    folder.placeOwn(command.namedPaths, options.inputFile);
    if (options.inputFile !== undefined) folder.place(options.inputFile, input);
    writeAt(files.input, input, 0);
    ftruncateSync(files.input, input.length);
    this.socket.write(request);
    this.timer.ref();
    const { seconds, cancel } = options;
    const reply = await this.reply({ seconds, cancel, megabytes: mostMegabytes(command, options) });
    this.timer.unref();
    if (reply === "died" || reply === "cancelled") return reply;
    if (this.isStopped) return "cancelled";
    const execution = reply === "unfit" ? undefined : this.executionFrom(reply, command, options);
    if (!execution || execution.stopped) this.stop("unfit");
    return execution ?? "unfit";
  }

  /** Ends the server and its run, and removes their files. */
  stop(why: NoResult = "cancelled"): void {
    if (this.isStopped) return;
    this.isStopped = true;
    alive.delete(this);
    clearInterval(this.timer);
    killGroup(this.child);
    if (why === "unfit" || this.wait) killMarked(this.id);
    this.socket.destroy();
    Object.values(this.files).forEach((file) => closeSync(file));
    this.folder.remove();
    this.wait?.end(why);
  }

  private reply(options: Wait["options"]): Promise<string> {
    this.since = performance.now();
    return new Promise((resolve) => {
      const end = (reply: string): void => {
        this.wait = undefined;
        this.since = performance.now();
        resolve(reply);
      };
      this.wait = { options, end };
    });
  }

  /** Holds a long run to its limits, and ends an idle worker. A reply that had come is read first. */
  private readonly watch = (): void => {
    const { wait } = this;
    const elapsed = performance.now() - this.since;
    if (this.isStopped || elapsed < WATCH_MS) return;
    // A cancelled run gets as long to end by itself as a new worker would take to start.
    const isOver = wait
      ? wait.options.cancel?.aborted && elapsed > this.startMs
      : elapsed > IDLE_MS + 10 * this.startMs;
    if (this.interrupt.aborted || isOver) this.stop();
    else if (wait) this.holdToLimits(wait, elapsed / 1000);
  };

  private holdToLimits(wait: Wait, elapsed: number): void {
    const { seconds, megabytes } = wait.options;
    const { pid = 0 } = this.child;
    const isOverMemory = megabytes !== undefined && megabytesUsed(pid) > megabytes;
    if (isOverMemory || fstatSync(this.files.stdout).size >= MOST_BYTES) wait.end("unfit");
    else if (elapsed > 0.1 * seconds) {
      const use = processorUse(pid);
      wait.processorBefore ??= use.seconds;
      // A run that waits for a busy machine has not had its time yet.
      const isStarved = use.isWorking && use.seconds - wait.processorBefore < 0.9 * seconds;
      if (elapsed <= seconds || isStarved) return;
      // We may have been too busy to read its reply, so a run is late only if it still is next time.
      if (wait.isLate) wait.end("time");
      wait.isLate = true;
    }
  }

  /** Gives nothing for a run that came so near a limit that an ordinary run might not keep to it. */
  private executionFrom(
    reply: string,
    command: CommandLine,
    options: RunOptions,
  ): Execution | undefined {
    const { folder, files } = this;
    const stopped = reply === "time" ? ("time" as const) : undefined;
    const [status, microseconds, kilobytes] = stopped
      ? [-constants.signals.SIGKILL, options.seconds * 1e6, 0]
      : reply.split(" ").map(Number);
    const seconds = microseconds / 1e6;
    this.workedSeconds += seconds;
    const [stdout, stderr] = [drain(files.stdout), drain(files.stderr)];
    folder.look();
    const sizes = folder.writtenFiles().map(({ size }) => size);
    const signal = status < 0 ? signalName(-status) : null;
    const isNearALimit =
      signal === "SIGXFSZ" ||
      Math.max(stdout.length, stderr.length, ...sizes) >= MOST_BYTES ||
      (CAN_MEASURE && kilobytes / 1024 + SHARED_MB > (options.megabytes ?? Infinity)) ||
      (!stopped && seconds > Math.max(options.seconds / 2, options.seconds - WARM_SECONDS));
    if (isNearALimit) return undefined;

    const output = new Output(options);
    if (stdout.length > 0) output.write(stdout);
    const ending = {
      code: status < 0 ? null : status,
      signal,
      stopped,
      seconds,
      wallSeconds: seconds,
    };
    const execution = executionOf(command, options, folder, {
      ...ending,
      output,
      stderr: stderr.toString(),
    });
    folder.empty();
    execution.isFromWorker = true;
    return execution;
  }
}
