// Starting a process is nearly all the cost of a small input, so a search starts each program once.
// A worker never decides a verdict: the caller confirms each failure in an ordinary run.
import { readFileSync, statSync } from "node:fs";
import { Interrupted } from "../../system/interrupt.ts";
import { IS_WINDOWS } from "../../system/platform.ts";
import type { CommandLine } from "../command_line.ts";
import { commandFor, type Execution, type RunOptions } from "../execution.ts";
import { plainEnvironment } from "../launch.ts";
import { type Program, programOf } from "../program.ts";
import { checkInputFileName } from "../run_folder.ts";
import { cServer } from "./c_server.ts";
import { javaServer } from "./java_server.ts";
import { pythonServer } from "./python_server.ts";
import { type Server, Worker } from "./worker.ts";

/** `command` is that of the first run. */
type MakeServer = (command: CommandLine, cancel: AbortSignal) => Server | Promise<Server>;

const SERVERS: Partial<Record<string, MakeServer>> = {
  C: cServer,
  "C++": cServer,
  "Python 3": pythonServer,
  Java: javaServer,
};

const MOST_INPUT_BYTES = 1 << 16;
/** So many of the first inputs are run both ways. */
const FIRST_CHECKS = 3;
/** After those, an input is run both ways whenever workers have worked as long as this many ordinary runs. */
const WORK_PER_CHECK = 60;
/** After workers give up two runs in a row, runs are ordinary for this many times as long as the last lost. */
const REST_PER_LOSS = 5;

/** The workers of one program, which are started as they are needed. */
class Pool {
  /** Set for good once a worker could not be built, died or disagreed with an ordinary run. */
  isDropped = false;
  private all: Worker[] = [];
  /** The next to be taken is last. Old workers are first, so they fall idle and end once replaced. */
  private readonly idle: Worker[] = [];
  private server: Server | "building" | undefined;
  private readonly makeServer: MakeServer;
  private readonly interrupt: AbortSignal;
  private readonly environment: NodeJS.ProcessEnv;

  constructor(makeServer: MakeServer, interrupt: AbortSignal, settings: NodeJS.ProcessEnv) {
    this.makeServer = makeServer;
    this.interrupt = interrupt;
    this.environment = { ...plainEnvironment(), ...settings };
  }

  /** Starts one more worker in the background, if there are fewer than are wanted. */
  async grow(wanted: number, command: CommandLine, megabytes?: number): Promise<void> {
    this.all = this.all.filter(({ isStopped }) => !isStopped);
    if (this.server === "building" || this.all.filter(({ isOld }) => !isOld).length >= wanted)
      return;
    try {
      if (!this.server) {
        this.server = "building";
        this.server = await this.makeServer(command, this.interrupt);
      }
      const worker = new Worker(this.server, this.interrupt, this.environment, megabytes);
      this.all.push(worker);
      if (await worker.started) this.giveBack(worker);
      else this.drop();
    } catch (error) {
      // Another program's search may have begun the same build, and then have ended.
      if (error instanceof Interrupted) this.server = undefined;
      else this.drop();
    }
  }

  take(): Worker | undefined {
    const worker = this.idle.pop();
    return worker?.isStopped ? this.take() : worker;
  }

  giveBack(worker: Worker): void {
    if (worker.isOld) this.idle.unshift(worker);
    else this.idle.push(worker);
  }

  /** A worker that is at work is left to finish its run. */
  drop(): void {
    this.isDropped = true;
    for (const worker of this.idle) worker.stop();
  }
}

function agree(ours: Execution, ordinary: Execution, isRepeatable: boolean): boolean {
  const endings = ["stopped", "crash", "threadDied", "outputFile"] as const;
  return (
    endings.every((ending) => ours[ending] === ordinary[ending]) &&
    (!isRepeatable || ours.stdout.equals(ordinary.stdout))
  );
}

/** The bytes of an input that is small enough for a worker. */
function smallInput(input: Parameters<Program>[0]): Uint8Array | undefined {
  if (!("path" in input)) return input.length <= MOST_INPUT_BYTES ? input : undefined;
  const stats = statSync(input.path);
  return stats.isFile() && stats.size <= MOST_INPUT_BYTES ? readFileSync(input.path) : undefined;
}

/**
 * The same as `programOf`, but with workers where they can be had. `isRepeatable` is false for a
 * program whose output varies from run to run. Nothing needs closing: idle workers end by themselves.
 */
export function workerProgramOf(
  command: CommandLine,
  interrupt: AbortSignal,
  settings: NodeJS.ProcessEnv = {},
  { isRepeatable = true }: { isRepeatable?: boolean } = {},
): Program {
  const ordinary = programOf(command, interrupt, settings);
  const makeServer = SERVERS[command.language ?? ""];
  // The address sanitizer refuses to start after another library.
  if (!makeServer || IS_WINDOWS || command.variant === "sanitizers") return ordinary;
  const pool = new Pool(makeServer, interrupt, settings);
  let calls = 0;
  let checks = 0;
  let secondsToNextCheck = 0;
  let restsUntil = 0;
  let hasJustGivenUp = false;

  const run = async (input: Uint8Array, options: RunOptions): Promise<Execution> => {
    const whole = commandFor(command, options);
    void pool.grow(calls, whole, options.megabytes);
    const worker = pool.take();
    if (!worker) return ordinary(input, options);

    const isCheck = checks < FIRST_CHECKS || secondsToNextCheck < 0;
    // The calls that come while this check is under way need not be checks too.
    if (isCheck) secondsToNextCheck = 1;
    const began = performance.now();
    const result = await worker
      .run(whole, input, isCheck ? { ...options, sink: undefined } : options)
      .catch((error: unknown) => {
        worker.stop();
        throw error;
      });
    pool.giveBack(worker);
    if (interrupt.aborted || options.cancel?.aborted) throw new Interrupted();
    if (typeof result === "string") {
      const lost = performance.now() - began + worker.startMs;
      if (result === "died") pool.drop();
      else if (hasJustGivenUp) restsUntil = performance.now() + REST_PER_LOSS * lost;
      hasJustGivenUp = true;
      return ordinary(input, options);
    }
    hasJustGivenUp = false;
    secondsToNextCheck -= result.wallSeconds;
    if (!isCheck) return result;

    checks++;
    const truth = await ordinary(input, options);
    const isAgreed = agree(result, truth, isRepeatable);
    // An ordinary run that was stopped may only have been unlucky, so the next input is checked too.
    if (!isAgreed && !truth.stopped) pool.drop();
    secondsToNextCheck = isAgreed ? WORK_PER_CHECK * truth.wallSeconds : -1;
    return truth;
  };

  return async (input, options) => {
    if (interrupt.aborted || options.cancel?.aborted) throw new Interrupted();
    const bytes = pool.isDropped || performance.now() < restsUntil ? undefined : smallInput(input);
    if (!bytes) return ordinary(input, options);
    if (options.inputFile !== undefined) checkInputFileName(options.inputFile);
    calls++;
    try {
      return await run(bytes, options);
    } finally {
      calls--;
    }
  };
}
