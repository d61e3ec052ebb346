import { writeInput } from "../machine/input_builder.ts";
import { times } from "../machine/collections.ts";
import type { Machine, Mistake, Simulator } from "../machine/problem.ts";
import type { Random } from "../machine/random.ts";
import { readDatasets } from "../machine/read_input.ts";
import { DEFAULTS, findShape } from "../machine/recipe.ts";
import { compareWeights } from "../machine/shrink_pass.ts";
import { printAnswers } from "../machine/solve.ts";
import { withoutSpaces } from "../text/difference.ts";
import { InputError } from "../text/input_error.ts";
import { printed } from "../text/output.ts";
import { sourceOf } from "../text/source.ts";
import { takeBatch } from "./batch.ts";
import { randomFor } from "./random_tests.ts";
import type { Searchable } from "./searchable.ts";
import type { StressResult, Submission } from "./submission.ts";
import { testOf } from "./test.ts";

export interface Diagnosis {
  /** The known mistakes that fit best. More than one means that nothing seen tells them apart. */
  mistakes: Mistake[];
  /** True if they also give the program's output on every other failure that was kept. */
  fitsAll: boolean;
  /** True if the mistake was recognised by which inputs fail, and not by the output. */
  isByInput?: boolean;
}

/** What a program with this mistake prints. One that misreads may lose its place, and stops there. */
export function outputOfVariant(
  problem: Simulator,
  variant: Partial<Machine>,
  input: string,
): string {
  const mistaken = { ...problem, ...variant };
  return printed((output) => {
    try {
      printAnswers(mistaken, readDatasets(mistaken, sourceOf(input)), output);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
}

/** A mistake may fit a tiny input by chance, so it has to fit most of a few fresh inputs too. */
const FRESH = { inputs: 4, fitting: 3, draws: 150 };

interface Suspect {
  mistake: Mistake;
  variant: Partial<Machine>;
}

async function runOn(
  submission: Submission,
  problem: Searchable,
  datasets: unknown[],
): Promise<StressResult> {
  return submission.note(
    await submission.judge(testOf(problem, datasets), submission.jury.reference),
  );
}

/**
 * New inputs on which the mistake changes the output, each with as many datasets as the failure.
 * Small ones come first.
 */
function revealingInputs(
  problem: Simulator & Searchable,
  { variant }: Suspect,
  length: number,
  random: Random,
): unknown[][] {
  const shapes = problem.shapes.filter(({ extreme }) => !extreme);
  const inputs: unknown[][] = [];
  for (let draws = 0; draws < FRESH.draws && inputs.length < FRESH.inputs; draws++) {
    const isSmall = inputs.length < FRESH.inputs / 2 && draws < FRESH.draws / 2;
    const datasets = times(length, () =>
      shapes[isSmall ? 0 : 1 + (draws % (shapes.length - 1))].make(random),
    );
    const input = writeInput(problem, datasets);
    if (outputOfVariant(problem, variant, input) !== outputOfVariant(problem, {}, input))
      inputs.push(datasets);
  }
  return inputs;
}

async function byOutput(
  submission: Submission,
  problem: Simulator & Searchable,
  failure: StressResult,
  random: Random,
): Promise<Diagnosis | undefined> {
  const { failures, passes } = submission;
  const explains = ({ variant }: Suspect, { test, actual }: StressResult): boolean =>
    withoutSpaces(outputOfVariant(problem, variant, test.input.toString())) ===
    withoutSpaces(actual);
  const score = (suspect: Suspect): number[] =>
    [failures, passes].map(
      (results) => results.filter((result) => explains(suspect, result)).length,
    );
  let suspects = (problem.mistakes ?? [])
    .flatMap((mistake) => mistake.variants.map((variant) => ({ mistake, variant })))
    .filter((suspect) => explains(suspect, failure));

  for (const cleared = new Set<Suspect>(); suspects.length > 0;) {
    const ranked = suspects
      .map((suspect) => ({ suspect, score: score(suspect) }))
      .sort((a, b) => compareWeights(b.score, a.score));
    const [top] = ranked;
    if (cleared.has(top.suspect)) {
      const best = ranked.filter((each) => compareWeights(each.score, top.score) === 0);
      return {
        mistakes: [...new Set(best.map(({ suspect }) => suspect.mistake))],
        fitsAll: top.score[0] === failures.length,
      };
    }
    let fitting = 0;
    for (const datasets of revealingInputs(
      problem,
      top.suspect,
      failure.test.datasets.length,
      random,
    ))
      fitting += Number(explains(top.suspect, await runOn(submission, problem, datasets)));
    if (fitting >= FRESH.fitting) cleared.add(top.suspect);
    else suspects = suspects.filter((suspect) => suspect !== top.suspect);
  }
  return undefined;
}

/**
 * Finds a mistake by which inputs fail: the program must pass many datasets that do not trigger the
 * mistake, and fail most that do.
 */
async function byInput(
  submission: Submission,
  problem: Simulator & Searchable,
  failure: StressResult,
  random: Random,
): Promise<Diagnosis | undefined> {
  for (const mistake of problem.mistakes ?? []) {
    const { isSetOffBy } = mistake;
    if (!isSetOffBy || !failure.test.datasets.some(isSetOffBy)) continue;
    const drawn = times(600, () => findShape(problem, DEFAULTS.shape).make(random));
    const harmless = drawn.filter((dataset) => !isSetOffBy(dataset));
    if (
      (
        await runOn(
          submission,
          problem,
          takeBatch(problem, submission.batchSize, harmless.values()),
        )
      ).verdict !== "AC"
    )
      continue;
    let wrong = 0;
    for (const [index, dataset] of drawn.filter(isSetOffBy).slice(0, FRESH.inputs).entries())
      wrong += Number(
        (await runOn(submission, problem, [harmless[index], dataset])).verdict !== "AC",
      );
    if (wrong >= FRESH.fitting) return { mistakes: [mistake], fitsAll: true, isByInput: true };
  }
  return undefined;
}

/** The known mistakes that explain a failure, checked on fresh inputs on which each would show. */
export async function diagnose(
  submission: Submission,
  failure: StressResult,
  seed: number,
): Promise<Diagnosis | undefined> {
  const { problem } = submission;
  if (!problem || problem.solution || (failure.verdict !== "WA" && failure.verdict !== "RTE"))
    return undefined;
  if (!problem.mistakes || withoutSpaces(failure.actual) === withoutSpaces(failure.expected))
    return undefined;
  const random = randomFor(seed, -2);
  const fitting = await byOutput(submission, problem, failure, random);
  return fitting?.fitsAll
    ? fitting
    : ((await byInput(submission, problem, failure, random)) ?? fitting);
}
