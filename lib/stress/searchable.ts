import { having, type Problem, type ProblemBase } from "../machine/problem.ts";

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<ProblemBase, "write" | "shapes" | "shrinkPasses" | "weight">>;

export function searchable(problem: Problem): Searchable {
  return having(problem, "write", "shapes", "shrinkPasses", "weight");
}
