import { ProblemError } from "../machine/errors.ts";
import { having, type Problem, type ProblemBase } from "../machine/problem.ts";

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<ProblemBase, "write" | "shapes" | "shrinkPasses" | "weight">>;

export function searchable(problem: Problem): Searchable {
  return having(problem, "write", "shapes", "shrinkPasses", "weight");
}

/** An input with no format, and the seed and random choices for which a generator printed it. */
export interface TextDataset {
  text: string;
  choices?: readonly bigint[];
}

/** Stands in where no problem is named. An input is one TextDataset. */
export const NO_FORMAT: Searchable = {
  name: "input",
  framing: { kind: "single" },
  compare: {},
  comparesByDefault: true,
  hasNoReference: true,
  hasNoFormat: true,
  solution: () => Promise.reject(new ProblemError("there is no reference")),
  read() {
    throw new ProblemError("there is no format to read an input by");
  },
  write: (dataset) => (dataset as TextDataset).text,
  weight: (dataset) => [(dataset as TextDataset).text.length],
  shapes: [],
  shrinkPasses: [],
};
