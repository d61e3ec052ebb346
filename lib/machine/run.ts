import { type Output, printed } from "../text/output.ts";
import { having } from "./needs.ts";
import type { Machine, Problem } from "./problem.ts";
import type { Scene } from "./scene.ts";

/** Runs a dataset to its end and returns the final state. */
export function finalState<Dataset, State>(
  machine: Pick<Machine<Dataset, State>, "start" | "step">,
  dataset: Dataset,
): State {
  const state = machine.start(dataset);
  while (machine.step(state) !== null);
  return state;
}

/** Prints the answer to each dataset as it arrives. */
export function printAnswers<Dataset>(
  machine: Machine<Dataset>,
  datasets: Iterable<Dataset>,
  output: Output,
): void {
  let number = 0;
  for (const dataset of datasets) machine.answer(finalState(machine, dataset), output, ++number);
}

/** The answers to the datasets of one input, each as its own text. */
export function answers<Dataset>(
  machine: Machine<Dataset>,
  datasets: readonly Dataset[],
): string[] {
  return datasets.map((dataset, index) =>
    printed((output) => machine.answer(finalState(machine, dataset), output, index + 1)),
  );
}

/** The scene at the start of a dataset, and after each step. */
export function* scenes<Dataset>(
  problem: Problem<Dataset>,
  dataset: Dataset,
): Generator<Scene, void> {
  const { scene } = having(problem, "scene");
  const state = problem.start(dataset);
  yield scene(state, null);
  for (let event = problem.step(state); event !== null; event = problem.step(state)) {
    yield scene(state, event);
  }
}
