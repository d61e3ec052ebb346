import { jest } from "@jest/globals";
import { Evidence } from "../judge/evidence.ts";
import { referenceOf } from "../judge/reference.ts";
import { inTurn } from "../machine/shrink_pass.ts";
import { searchable } from "../stress/searchable.ts";
import { smallerThan } from "../stress/shrink.ts";
import { stress } from "../stress/stress.ts";
import { Submission } from "../stress/submission.ts";
import { testOf } from "../stress/test.ts";
import { pretend } from "./programs.ts";

/**
 * Runs stress on a pretended program. `start` is the datasets of a given file. With `runs`, the
 * search's time passes in so many runs, however busy the machine is.
 */
export async function hunted(
  problem,
  behave,
  {
    start = undefined,
    program = pretend(behave),
    runs = undefined,
    reference = referenceOf(problem),
    ...more
  } = {},
) {
  const jury = {
    problem,
    reference,
    checker: problem.compare ?? "exact",
    seconds: 2,
    evidence: new Evidence(),
  };
  const stored = start ? [{ kind: "file", name: "in", read: () => testOf(problem, start) }] : [];
  const submission = new Submission(searchable(problem), program, jury);
  const plan = { seed: 1, seconds: 60, extreme: false, stored, jobs: 1, onProgress() {}, ...more };
  const clock =
    runs &&
    jest
      .spyOn(performance, "now")
      .mockImplementation(() => (1000 * plan.seconds * submission.runs) / runs);
  const findings = await stress(submission, plan).finally(() => clock?.mockRestore());
  const { failure } = findings;
  return {
    ...findings,
    findings,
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
