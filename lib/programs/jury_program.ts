import { statSync } from "node:fs";
import { ProblemError } from "../machine/errors.ts";
import type { WaitOptions } from "../machine/problem.ts";
import { withInterrupt } from "../system/interrupt.ts";
import { encode } from "../text/encoding.ts";
import { contentOf, textIn } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import { buildCommand, type BuildOptions } from "./build_command.ts";
import { CannotRun, type CommandLine, JuryCannotRun, programName } from "./command_line.ts";
import { formatCrashReport } from "./crash_report.ts";
import { type Execution, type Program, programOf, type RunOptions } from "./program.ts";
import { workerProgramOf } from "./workers/worker_program.ts";

/** A jury program's time for an input. It gets a second more for each megabyte. */
const SECONDS = 10;
const MOST_OUTPUT = 500e6;
/** Python would go through a set of strings in another order on each run. */
const SETTINGS = { PYTHONHASHSEED: "0" };

export type JuryRunOptions = WaitOptions &
  Pick<RunOptions, "args" | "seed" | "settings" | "prefersFile">;

/** The kind and place of a crash, without the values that differ from input to input. */
export function crashIdentity({ crashReport }: Execution): string {
  const { kind = "", place, isOutOfRoom } = crashReport ?? {};
  // Where a program runs out of stack or memory is a matter of chance.
  return `${kind.replace(/: .*|0x[\da-f]+|-?\d+/g, "")} ${isOutOfRoom ? "" : (place ?? "")}`;
}

function hasFailed({ crash, threadDied }: Execution): boolean {
  return crash !== undefined || threadDied;
}

/** A reference, a generator or a checker. When one fails, that is its own fault and no verdict. */
export class JuryProgram {
  /** As in "the checker check.cpp". */
  readonly title: string;
  private readonly role: string;
  private readonly typed: string;
  private readonly buildOptions: BuildOptions;
  private command: Promise<CommandLine> | undefined;
  private programs: { interrupt: AbortSignal; ordinary: Program; worker: Program } | undefined;

  constructor(role: string, typed: string, name = typed, buildOptions: BuildOptions = {}) {
    this.title = `the ${role} ${escaped(name)}`;
    this.role = role;
    this.typed = typed;
    this.buildOptions = buildOptions;
  }

  /** Compiles it, the first time. */
  readonly build = (): Promise<CommandLine> =>
    (this.command ??= buildCommand(this.typed, this.buildOptions).then(
      (command) => {
        // A checker may reject with assert, which Java ignores without -ea.
        const isJavaChecker = this.role === "checker" && programName(command.file) === "java";
        return isJavaChecker ? { ...command, args: ["-ea", ...command.args] } : command;
      },
      (error: unknown) => {
        throw error instanceof CannotRun
          ? new JuryCannotRun(`the ${this.role} ${error.message}`)
          : error;
      },
    ));

  /** Runs the program, and throws if it exceeds a limit. Any exit code is allowed. */
  async run(
    input: Parameters<Program>[0],
    { mayUseWorker, ...given }: JuryRunOptions = {},
  ): Promise<Execution> {
    const command = await this.build();
    const size = "path" in input ? statSync(input.path).size : input.length;
    const seconds = given.seconds ?? Math.round(SECONDS + size / 1e6);
    const options = { ...given, seconds, outputBytes: MOST_OUTPUT };
    const execution = await withInterrupt(async (interrupt) => {
      const { ordinary, worker } = this.programsFor(command, interrupt);
      const first = await (mayUseWorker ? worker : ordinary)(input, options);
      // A crash in a worker is blamed on the program only if it crashes in an ordinary run too.
      return first.isFromWorker && !first.stopped && hasFailed(first)
        ? ordinary(input, options)
        : first;
    }).catch((error: unknown) => {
      throw error instanceof CannotRun
        ? new JuryCannotRun(`${this.title}: ${error.message}`)
        : error;
    });
    if (execution.stopped === "time")
      throw new ProblemError(`${this.title} was still running after ${seconds} s`, "time");
    if (execution.stopped)
      throw new ProblemError(`${this.title} printed over ${MOST_OUTPUT / 1e6} MB`, "room");
    return execution;
  }

  /** Gives a run that ended with exit code 0, and in which no thread died. */
  async runToSuccess(input: Parameters<Program>[0], options?: JuryRunOptions): Promise<Execution> {
    const execution = await this.run(input, options);
    if (hasFailed(execution)) throw this.fault(execution);
    return execution;
  }

  /** What the program prints for an input. Throws if the run fails. */
  readonly outputFor = async (input: string, options?: JuryRunOptions): Promise<string> =>
    textIn(contentOf((await this.runToSuccess(encode(input), options)).stdout));

  /**
   * An error that says how a run ended, with its crash report or the last line of its standard
   * error.
   */
  fault(execution: Execution): ProblemError {
    const { crash, stderr, crashReport, threadDied } = execution;
    const ending = crash ?? (threadDied ? "an exception in a thread" : "exit code 0");
    const said = crashReport
      ? formatCrashReport(crashReport)
      : escaped(clipped(stderr.trim().split("\n").at(-1) ?? "", 160));
    return new ProblemError(
      `${this.title} ended with ${ending}${said && ` (${said})`}`,
      crashReport?.isOutOfRoom ? "room" : undefined,
      `${ending} ${crashIdentity(execution)}`,
    );
  }

  private programsFor(
    command: CommandLine,
    interrupt: AbortSignal,
  ): { ordinary: Program; worker: Program } {
    if (this.programs?.interrupt !== interrupt)
      this.programs = {
        interrupt,
        ordinary: programOf(command, interrupt, SETTINGS),
        worker: workerProgramOf(command, interrupt, SETTINGS, {
          isRepeatable: this.role !== "generator",
        }),
      };
    return this.programs;
  }
}
