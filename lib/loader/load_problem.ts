// From a user's file to a Problem.
import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { setFlagsFromString } from "node:v8";
import { isObject } from "../format/check_definition.ts";
import { DefinitionError, isOutOfTime, Rejected, shortageIn } from "../format/errors.ts";
import { problemOf } from "../format/problem_of.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkerOf } from "../programs/checker.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { isFile } from "../system/files.ts";
import { clipped, escaped } from "../text/visible.ts";
import { compileUserModule, type UserModule } from "./user_module.ts";
import { withTimeLimit } from "./with_time_limit.ts";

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
    const shortage = shortageIn(error);
    const advice =
      shortage === "stack"
        ? ". A problem file has room for only some thousands of calls: use a loop, or a solution."
        : "";
    return new ProblemError(
      `${escaped(place)}: ${what}${advice}`,
      isOutOfTime(error) ? "time" : shortage && "room",
      `${place} ${String(name)}`,
    );
  };
}

/** The path of the program that a key of the definition names. */
function programPath(key: string, named: string, problemPath: string): string {
  const path = relative(".", resolve(dirname(problemPath), named));
  if (isFile(path)) return path;
  throw new DefinitionError(
    `there is no file ${escaped(path)}; ${key} is relative to the problem file`,
    key,
  );
}

function programAt(role: string, path: string): JuryProgram {
  // A bare name would be looked for on the PATH.
  return new JuryProgram(role, /[\\/]/.test(path) ? path : `.${sep}${path}`, path);
}

/** Runs a problem file. Whatever is wrong with it, now or later, is a ProblemError with its place. */
export async function loadProblem(name: string, path: string, api: object): Promise<Problem> {
  // V8 lets the heap grow to four times what is in use before it collects garbage. Shrinking a million
  // numbers drops one parse tree of 120 MB after another, so that would take nearly a gigabyte.
  setFlagsFromString("--heap-growing-percent=30");
  const module = await compileUserModule(path, api);
  const blame = blameIn(path, module);
  let definition: unknown;
  try {
    definition = withTimeLimit(module.run);
  } catch (error) {
    throw blame(error);
  }
  return problemOf(definition, {
    name,
    blame,
    withTimeLimit,
    solutionOf(named) {
      const solutionFile = programPath("solution", named, path);
      const { outputFor, build } = programAt("solution", solutionFile);
      return { solutionFile, solution: outputFor, buildSolution: build };
    },
    checkerOf(named) {
      const checkerFile = programPath("checker", named, path);
      const program = programAt("checker", checkerFile);
      return { checkerFile, compare: checkerOf(program), buildChecker: program.build };
    },
  });
}
