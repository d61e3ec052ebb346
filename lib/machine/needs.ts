import type { Inputs, Problem, Simulator } from "./problem.ts";

/** A problem cannot do what is asked of it, or is at fault itself. The message says where. */
export class ProblemError extends Error {
  override readonly name: string = "ProblemError";
}

export class SolutionTimeout extends ProblemError {}

/** Each optional member that some verb needs, as a user would name it. */
const NEEDS = {
  write: "way to write its input",

  shapes: "shapes to generate input from",
  simpler: "way to shrink an input",
  weight: "way to shrink an input",
  workloads: "workloads to time",
};

/** The problem, if it has these members. If not, the error says what it lacks. */
export function having<Member extends keyof typeof NEEDS, P extends Problem>(
  problem: P,
  ...members: Member[]
): P & Required<Pick<Inputs, Member>> {
  const lacking = members.find((member) => problem[member] === undefined);
  if (lacking) throw new ProblemError(`${problem.name} has no ${NEEDS[lacking]}`);
  return problem as P & Required<Pick<Inputs, Member>>;
}

export type Traceable = Simulator & Required<Pick<Simulator, "scene">>;

export function withSteps(problem: Problem): Traceable {
  if (problem.scene) return problem as Traceable;
  const why = problem.solution ? "its answer comes from a program" : "it has an answer but no step";
  throw new ProblemError(`${problem.name} has no steps to show: ${why}`);
}
