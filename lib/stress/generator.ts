// Tests from the user's own generator.
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import type { JuryProgram } from "../programs/jury_program.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf } from "../text/source.ts";
import { readTest } from "./stored_tests.ts";
import type { StressTest } from "./test.ts";

export const GENERATED = "from the generator";

/** A generator's input of up to so many bytes is one that its writer's brute force can answer. */
const TINY_BYTES = 1000;

/** Runs the generator on a seed. What it prints has to keep to the problem's format. */
export async function generateTest(
  problem: Problem,
  generator: JuryProgram,
  seed: number,
  cancel?: AbortSignal,
): Promise<StressTest> {
  try {
    const text = await generator.outputFor("", { args: [String(seed)], cancel });
    if (text.trim() === "") throw new ProblemError(`${generator.title} printed nothing`);
    if (text.length > CASE_LIMIT_MB * 1e6)
      throw new ProblemError(`${generator.title} printed over ${CASE_LIMIT_MB} MB, the limit`);
    const warn = (warning: string): never => {
      throw new ProblemError(`${generator.title} printed more or less than an input:\n${warning}`);
    };
    const test = readTest(problem, contentOf(text), { file: "its output", warn });
    if (test.datasets.length === 0) throw new ProblemError(`${generator.title} printed no dataset`);
    const isTiny = problem.hasNoFormat && text.length <= TINY_BYTES;
    return { ...test, name: `the generator's seed ${seed}`, origin: GENERATED, isTiny, seed };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ProblemError)) throw error;
    const what =
      error instanceof InputError
        ? `${generator.title} printed what the format refuses:\n${error.message}\n${error.excerpt}`
        : error.message;
    throw new ProblemError(`${what}\nThe generator's seed was ${seed}.`);
  }
}
