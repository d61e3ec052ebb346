import { statSync } from "node:fs";
import { ProblemError } from "../machine/errors.ts";
import type { WaitOptions } from "../machine/problem.ts";
import { interruptible } from "../system/interrupt.ts";
import { encode } from "../text/encoding.ts";
import { contentOf, textIn } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import { buildCommand } from "./build_command.ts";
import {
  CannotRun,
  type CommandLine,
  JuryCannotRun,
  programName,
  type Variant,
  withSeed,
} from "./command_line.ts";
import { formatCrashReport, parseCrashReport } from "./crash_report.ts";
import { type Execution, type Program, programOf } from "./program.ts";

/** A jury program's time for an input. It gets a second more for each megabyte. */
const SECONDS = 10;
const MOST_OUTPUT = 500e6;
/** Python would go through a set of strings in another order on each run. */
const SETTINGS = { PYTHONHASHSEED: "0" };

export interface JuryRunOptions extends WaitOptions {
  args?: string[];
  /** A generator's. */
  seed?: string;
}

/** A reference, a generator or a checker. When one fails, that is its own fault and no verdict. */
export class JuryProgram {
  /** As in "the checker check.cpp". */
  readonly title: string;
  private readonly role: string;
  private readonly typed: string;
  private readonly variant: Variant | undefined;
  private command: Promise<CommandLine> | undefined;
  private source: string | undefined;

  constructor(role: string, typed: string, name = typed, variant?: Variant) {
    this.variant = variant;
    this.title = `the ${role} ${escaped(name)}`;
    this.role = role;
    this.typed = typed;
  }

  /** Compiles it, the first time. */
  readonly build = async (): Promise<CommandLine> => {
    this.command ??= buildCommand(this.typed, { variant: this.variant });
    const command = await this.command.catch((error: unknown) => {
      throw error instanceof CannotRun
        ? new JuryCannotRun(`the ${this.role} ${error.message}`)
        : error;
    });
    this.source = command.source;
    // A checker may reject with assert, which Java passes over unless it is told.
    const isJavaChecker = this.role === "checker" && programName(command.file) === "java";
    return isJavaChecker ? { ...command, args: ["-ea", ...command.args] } : command;
  };

  /** Gives a run that ended by itself, with whatever exit code. */
  async run(
    input: Parameters<Program>[0],
    { seconds, args, seed, cancel }: JuryRunOptions,
  ): Promise<Execution> {
    const built = await this.build();
    const command = seed === undefined ? built : withSeed(built, seed);
    seconds ??= Math.round(
      SECONDS + ("path" in input ? statSync(input.path).size : input.length) / 1e6,
    );
    const options = { seconds, args, cancel, outputBytes: MOST_OUTPUT };
    const execution = await interruptible((interrupt) =>
      programOf(command, interrupt, SETTINGS)(input, options),
    ).catch((error: unknown) => {
      throw error instanceof CannotRun
        ? new JuryCannotRun(`${this.title}: ${error.message}`)
        : error;
    });
    if (execution.stopped === "time")
      throw new ProblemError(`${this.title} was still running after ${seconds} s`, "time");
    if (execution.stopped)
      throw new ProblemError(`${this.title} printed over ${MOST_OUTPUT / 1e6} MB`);
    return execution;
  }

  /** What it prints, if it ends well. */
  readonly outputFor = async (input: string, options: JuryRunOptions = {}): Promise<string> => {
    const execution = await this.run(encode(input), options);
    if (execution.crash) throw this.fault(execution);
    return textIn(contentOf(execution.stdout));
  };

  /** Says how a run ended, and what it said last. */
  fault({ crash = "exit code 0", stderr }: Execution): ProblemError {
    const report = parseCrashReport(stderr, this.source);
    const said = report
      ? formatCrashReport(report)
      : escaped(clipped(stderr.trim().split("\n").at(-1) ?? "", 160));
    return new ProblemError(`${this.title} ended with ${crash}${said && ` (${said})`}`);
  }
}
