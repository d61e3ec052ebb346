import { readDatasets } from "../machine/datasets.ts";
import type { Machine, Mistake, Problem } from "../machine/problem.ts";
import { printAnswers } from "../machine/run.ts";
import { compareWeights } from "../machine/simplify.ts";
import { InputError } from "../text/input_error.ts";
import { printed } from "../text/output.ts";
import { sourceOf } from "../text/source.ts";
import type { Subject, Trial } from "./trial.ts";
import { substance } from "./verdict.ts";

export interface Diagnosis {
  /** The known mistakes that fit best. More than one means that nothing seen tells them apart. */
  mistakes: Mistake[];
  /** True if they also give the program's output on every other failure that was kept. */
  fitsAll: boolean;
}

/** What a program with this mistake prints. One that misreads may lose its place, and stops there. */
export function outputOfVariant(
  problem: Problem,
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

/**
 * The known mistakes that give the program's output on a failure. A tiny input often fits several,
 * so they are ranked by how many of the program's other failures, and then passes, they fit too.
 */
export function diagnose(
  { problem, failures, passes }: Subject,
  failure: Trial,
): Diagnosis | undefined {
  if (failure.verdict !== "WA" && failure.verdict !== "RTE") return undefined;
  if (substance(failure.actual) === substance(failure.expected)) return undefined;

  const fitting = (problem.mistakes ?? []).flatMap((mistake) =>
    mistake.variants.flatMap((variant) => {
      const fits = ({ input, actual }: Trial): boolean =>
        substance(outputOfVariant(problem, variant, input)) === substance(actual);
      return fits(failure)
        ? { mistake, score: [failures.filter(fits).length, passes.filter(fits).length] }
        : [];
    }),
  );
  const top = fitting.toSorted((a, b) => compareWeights(b.score, a.score)).at(0);
  if (!top) return undefined;
  const best = fitting.filter(({ score }) => compareWeights(score, top.score) === 0);
  return {
    mistakes: [...new Set(best.map(({ mistake }) => mistake))],
    fitsAll: top.score[0] === failures.length,
  };
}
