import { jest } from "@jest/globals";
import { Evidence } from "../judge/evidence.ts";
import { bruteForceReference, referenceOf } from "../judge/reference.ts";
import { inTurn } from "../machine/shrink_pass.ts";
import { FormatInputs } from "../stress/format_inputs.ts";
import { InputGenerator } from "../stress/generator.ts";
import { GeneratorInputs } from "../stress/generator_inputs.ts";
import { isMinimal } from "../stress/outcome.ts";
import { searchable } from "../stress/searchable.ts";
import { smallerThan } from "../stress/shrink.ts";
import { stress } from "../stress/stress.ts";
import { Submission } from "../stress/submission.ts";
import { testOf } from "../stress/test.ts";
import { pretend } from "./programs.ts";

/** A jury's program that is only a function from its input and its run's options to its output. */
function juryProgram(print) {
  const runToSuccess = async (input, options) => ({
    stdout: Buffer.from(await print(Buffer.from(input).toString(), options)),
    files: [],
  });
  return { title: "the generator", runToSuccess };
}

export const bruteForce = (answer) => bruteForceReference(juryProgram(answer));

/** `print` gets the seed, and the environment variables of the run. */
export function generatorOf(print) {
  const program = juryProgram((_, { seed, settings = {} }) => print(Number(seed), settings));
  return new InputGenerator(program, { replacesSeeds: false, fixedSeeds: [], hints: [] });
}

/**
 * Runs stress on a pretended program, with a problem or with a `generator`. `start` is the datasets
 * of a given file. With `runs`, the search's time passes in so many runs, however busy the machine is.
 */
export async function hunted(
  problem,
  behave,
  {
    start = undefined,
    program = pretend(behave),
    worker = undefined,
    runs = undefined,
    reference = referenceOf(problem),
    generator = undefined,
    ...more
  } = {},
) {
  const checker = problem ? (problem.compare ?? "exact") : {};
  const jury = { problem, reference, checker, seconds: 2, evidence: new Evidence(checker) };
  const stored = start ? [{ kind: "file", name: "in", read: () => testOf(problem, start) }] : [];
  const submission = new Submission(jury, program, worker);
  const options = {
    seed: 1,
    seconds: 60,
    extreme: false,
    stored,
    jobs: 1,
    onProgress() {},
    ...more,
  };
  const source = problem
    ? new FormatInputs(searchable(problem), options, stored)
    : new GeneratorInputs({ generator, constants: [] }, options.seed);
  const clock =
    runs &&
    jest
      .spyOn(performance, "now")
      .mockImplementation(() => (1000 * options.seconds * submission.runs) / runs);
  const outcome = await stress(submission, { ...options, source }).finally(() =>
    clock?.mockRestore(),
  );
  const { failure } = outcome;
  return {
    ...outcome,
    outcome,
    ending: outcome.shrinking?.ending,
    isMinimal: failure && isMinimal(outcome),
    failure: failure && { ...failure, ...failure.test, input: failure.test.input.toString() },
  };
}

/** What the shrinking loop would try in place of a dataset, from each pass in turn. */
export function smallerDatasets(problem, dataset) {
  function* candidatesOf({ steps }) {
    for (const step of steps(dataset)) yield* step;
  }
  const candidates = inTurn(...problem.shrinkPasses.map(candidatesOf));
  return smallerThan(dataset, candidates, problem, { isOver: () => false });
}
