import { ProblemError } from "../machine/errors.ts";
import { having, type Problem, type ProblemBase } from "../machine/problem.ts";

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<ProblemBase, "write" | "shapes" | "shrinkPasses" | "weight">>;

export function searchable(problem: Problem): Searchable {
  return having(problem, "write", "shapes", "shrinkPasses", "weight");
}

/** Stands in where no problem is named. An input is one dataset, its text, and cannot be shrunk. */
export const NO_FORMAT: Searchable = {
  name: "input",
  framing: { kind: "single" },
  compare: "loose",
  comparesByDefault: true,
  hasNoReference: true,
  hasNoFormat: true,
  solution: () => Promise.reject(new ProblemError("there is no reference")),
  read() {
    throw new ProblemError("there is no format to read an input by");
  },
  write: String,
  weight: (text) => [String(text).length],
  shapes: [],
  shrinkPasses: [],
};
