import { checkCorpus } from "../cases/check_corpus.ts";
import { catalogueOf } from "../machine/catalogue.ts";
import { times } from "../machine/collections.ts";
import { withSteps } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { generateInput } from "../machine/recipe.ts";
import { answerTo } from "../machine/solve.ts";
import { SHIPPED } from "../problems/mod.ts";
import { InputError } from "../text/input_error.ts";
import { sourceOf } from "../text/source.ts";

/** What comes of an input when it arrives `chunk` bytes at a time. Only a refusal is caught. */
export function attempt(problem, input, { chunk = undefined, rigour = undefined } = {}) {
  const [datasets, warnings] = [[], []];
  let error;
  try {
    const options = {
      file: "in",
      others: SHIPPED,
      rigour,
      warn: (warning) => warnings.push(warning),
    };
    for (const dataset of readInput(problem, sourceOf(input, chunk), options))
      datasets.push(dataset);
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    error = thrown;
  }
  const output = answers(problem, datasets).join("");
  return { datasets, output, warnings, error: error?.message, excerpt: error?.excerpt };
}

export function outputOf(problem, input) {
  const { output, error } = attempt(problem, input);
  if (error) throw new Error(error);
  return output;
}

export function generated(problem, recipe) {
  return [...generateInput(problem, recipe)].join("");
}

/** For fast-check: the same inputs on every run. */
export const SEEDED = { seed: 20260101, numRuns: 300 };

export function findProblem(name) {
  return SHIPPED.find((problem) => problem.name === name);
}

/** Runs a workspace as run-all does, with the shipped problems. */
export function checked(workspace, filters = [], update = false) {
  return checkCorpus(workspace, catalogueOf(SHIPPED), filters, update);
}

/** The scene at the start of a dataset and after each step, with its piles as plain arrays. */
export function* scenes(problem, dataset) {
  const { start, step, scene } = withSteps(problem);
  const plain = (listing) => times(listing.length, (index) => listing.at(index));
  const state = start(dataset);
  let event = null;
  do {
    const shown = scene(state, event);
    yield shown.piles ? { ...shown, piles: plain(shown.piles).map(plain) } : shown;
  } while ((event = step(state)) !== null);
}

/** The answers to the datasets of one input, each as its own text. */
export function answers(problem, datasets) {
  return datasets.map((dataset, index) => answerTo(problem, dataset, index + 1));
}
