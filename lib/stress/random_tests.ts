import { endless } from "../machine/input_builder.ts";
import { sum, times } from "../machine/lists.ts";
import type { Shape } from "../machine/problem.ts";
import { Random } from "../machine/random.ts";
import { type StressTest, type Submission, testOf } from "./submission.ts";

/** A shape that is larger than this sits some rounds out, or it would take all the time. */
const BYTES_A_ROUND = 400_000;

/** Choices that depend on the seed and on an input's number alone, so any input can be made again. */
export function randomFor(seed: number, index: number): Random {
  return new Random((Math.imul(seed, 0x9e3779b1) + index) >>> 0);
}

/**
 * The inputs to try, by their number: each shape in turn from the smallest, then all of them mixed,
 * since state left over from a large dataset shows on a small one.
 */
export function randomTests(
  submission: Submission,
  withExtreme: boolean,
  seed: number,
): (index: number) => StressTest {
  const shapes = submission.problem.shapes.filter((shape) => withExtreme || !shape.extreme);
  const repeated = (divisor: number): Shape[] =>
    shapes.flatMap((shape) => times(Math.ceil((shape.share ?? 1) / divisor), () => shape));
  const all = repeated(1);
  const mixture = { name: "all shapes", make: (random: Random) => random.pick(all).make(random) };
  const { max } = submission.batchSize;
  const round = max === 1 ? all : [...repeated(Math.sqrt(max)), mixture];
  // Inputs are first made in order, so what the first round shows is the same on every run.
  const periods = new Map<string, number>();
  return (index) => {
    const random = randomFor(seed, index);
    const [turn, due] = [Math.floor(index / round.length), round[index % round.length]];
    const { name, make } =
      turn % (periods.get(due.name) ?? 1) === 0 ? due : round[index % (round.length >> 1)];
    // Some faults show only in the first or the last dataset, and some only in the 256th.
    const most = turn === 0 ? Infinity : random.pick([1, 2, 10, 100, Infinity, Infinity]);
    const datasets = submission.takeBatch(
      endless(() => make(random)),
      most,
    );
    if (turn === 0)
      periods.set(
        name,
        Math.ceil(
          sum(datasets, (dataset) => submission.problem.write(dataset).length) / BYTES_A_ROUND,
        ),
      );
    return testOf(submission.problem, datasets, name);
  };
}
