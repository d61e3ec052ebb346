// From a user's file to a Problem.
import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { isObject } from "../format/check_definition.ts";
import { DefinitionError, Rejected } from "../format/errors.ts";
import { problemOf } from "../format/problem_of.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Delegate, Problem } from "../machine/problem.ts";
import { CannotRun, type CommandLine, isFile } from "../programs/command_line.ts";
import { buildCommand } from "../programs/compile.ts";
import { parseCrashReport, formatCrashReport } from "../programs/crash_report.ts";
import { programOf } from "../programs/program.ts";
import { interruptible } from "../system/interrupt.ts";
import { contentOf, textIn } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import { watch } from "./time_limit.ts";
import { compileUserModule, type UserModule } from "./user_module.ts";

/** The time that a solution has for an input, and more for each megabyte. */
const SOLUTION_SECONDS = 10;
const MOST_OUTPUT = 500e6;

/** Where a key of the definition is written, since no stack leads there. */
function lineOf(key: string, path: string): string {
  const word = key.replace(/\W/g, "\\$&");
  const pattern = new RegExp(`^(?!\\s*(//|/?\\*|import\\b))(.*[^\\w.])?${word}["']?\\s*([:(,]|$)`);
  const lines = readFileSync(path, "utf8").split(/\r?\n/);
  const start = Math.max(
    0,
    lines.findIndex((line) => /defineProblem\s*[(<]/.test(line)),
  );
  const index = lines.findIndex((line, at) => at >= start && pattern.test(line));
  return index < 0 ? "" : `:${index + 1}`;
}

function blameIn(path: string, { placeIn }: UserModule): (error: unknown) => ProblemError {
  return (error) => {
    const { message = String(error), name, stack } = isObject(error) ? error : {};
    const isOurs = error instanceof DefinitionError || error instanceof Rejected;
    const key = error instanceof DefinitionError ? error.key : undefined;
    const place = placeIn(String(stack)) ?? relative(".", path) + (key ? lineOf(key, path) : "");
    const what = isOurs
      ? String(message)
      : escaped(
          `${typeof name === "string" ? name : "it threw"}: ${clipped(String(message), 500)}`,
        );
    const isTooDeep = what.includes("Maximum call stack");
    const advice = isTooDeep
      ? ". A problem file has room for only some thousands of calls: use a loop, or a solution."
      : "";
    return new ProblemError(`${escaped(place)}: ${what}${advice}`);
  };
}

function solutionAt(named: string, problemPath: string): Delegate["solution"] {
  const path = relative(".", resolve(dirname(problemPath), named));
  const shown = escaped(path);
  if (!isFile(path))
    throw new DefinitionError(
      `there is no file ${shown}; solution is relative to the problem file`,
      "solution",
    );
  let command: CommandLine | CannotRun | undefined;
  const commandOnce = (): CommandLine => {
    try {
      command ??= buildCommand(/[\\/]/.test(path) ? path : `.${sep}${path}`);
    } catch (error) {
      if (!(error instanceof CannotRun)) throw error;
      command = new CannotRun(`the solution ${error.message}`);
    }
    if (command instanceof CannotRun) throw command;
    return command;
  };

  return async (
    input,
    { seconds = Math.round(SOLUTION_SECONDS + input.length / 1e6), cancel } = {},
  ) => {
    const ready = commandOnce();
    const { stdout, stderr, stopped, crash } = await interruptible((interrupt) =>
      programOf(ready, interrupt)(Buffer.from(input), {
        seconds,
        cancel,
        outputBytes: MOST_OUTPUT,
      }),
    );
    if (!stopped && !crash) return textIn(contentOf(stdout));
    const complaint = parseCrashReport(stderr, ready.source);
    const said = complaint
      ? formatCrashReport(complaint)
      : escaped(clipped(stderr.trim().split("\n").at(-1) ?? "", 160));
    if (stopped === "time")
      throw new ProblemError(`the solution ${shown} was still running after ${seconds} s`, true);
    const how = stopped
      ? `printed over ${MOST_OUTPUT / 1e6} MB`
      : `ended with ${String(crash)}${said && ` (${said})`}`;
    throw new ProblemError(`the solution ${shown} ${how}`);
  };
}

/** Runs a problem file. Whatever is wrong with it, now or later, is a ProblemError with its place. */
export async function loadProblem(name: string, path: string, api: object): Promise<Problem> {
  const module = await compileUserModule(path, api);
  const blame = blameIn(path, module);
  let definition: unknown;
  try {
    definition = watch(module.run);
  } catch (error) {
    throw blame(error);
  }
  return problemOf(definition, {
    name,
    blame,
    watch,
    solutionOf: (named) => solutionAt(named, path),
  });
}
