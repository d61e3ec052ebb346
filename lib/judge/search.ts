import { Random } from "../machine/random.ts";
import type { Subject } from "./trial.ts";

export interface Batch {
  shape: string;
  datasets: unknown[];
}

function* endless(make: () => unknown): Generator<unknown, never> {
  for (;;) yield make();
}

/**
 * The inputs to try, for ever: each shape in turn from the smallest, then all of them mixed, since
 * state left over from a large dataset shows on a small one. Only the seed decides what they are.
 */
export function* batches(
  subject: Subject,
  withExtreme: boolean,
  seed: number,
): Generator<Batch, never> {
  const random = new Random(seed);
  const shapes = subject.problem.shapes.filter((shape) => withExtreme || !shape.extreme);
  const mixture = { name: "all shapes", make: () => random.pick(shapes).make(random) };
  for (let round = 0; ; round++) {
    for (const { name, make } of [...shapes, mixture]) {
      // Some faults show only in the first or the last dataset, and some only in the 256th.
      const most = round === 0 ? Infinity : random.pick([1, 2, 10, 100, Infinity, Infinity]);
      yield {
        shape: name,
        datasets: subject.batch(
          endless(() => make(random)),
          most,
        ),
      };
    }
  }
}
