// The inputs that `stress` draws. Each depends on the seed and on its number, except that a shape
// whose draws a requirement keeps rejecting is given less effort later.
import { OutOfTime, ProblemError } from "../machine/errors.ts";
import { datasetRange, endless, fits, repeating, takeDatasets } from "../machine/input_builder.ts";
import { maxBy, times } from "../machine/collections.ts";
import type { Shape } from "../machine/problem.ts";
import { Random } from "../machine/random.ts";
import { findShape } from "../machine/recipe.ts";
import { underTimeLimit } from "../machine/time_limit.ts";
import type { Range } from "../text/bound.ts";
import { quoted } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { batchSizeOf, takeBatch } from "./batch.ts";
import type { Searchable } from "./searchable.ts";
import { type StressTest, testOf } from "./test.ts";

export interface DrawOptions {
  seed: number;
  extreme: boolean;
  /** Draws only this shape, or only at this size. */
  shape?: string;
  size?: number;
}

export const MUTATED = "varied from the slowest";
const NUDGED = "varied from stored ones";

/** The most datasets to put in one input where the statement allows more. */
const MOST_DATASETS = 100_000;

/** Random numbers that depend only on the seed and on an input's number. */
export function randomFor(seed: number, index: number): Random {
  return new Random((Math.imul(seed, 0x9e3779b1) + index) >>> 0);
}

/**
 * Gives nothing if a draw takes too long. For a large input, the problem file is not blamed for
 * that.
 */
export function unlessDropped(draw: () => StressTest, isLarge = false): StressTest | undefined {
  try {
    return draw();
  } catch (error) {
    if (
      error instanceof OutOfTime ||
      (isLarge && error instanceof ProblemError && error.reason === "time")
    )
      return undefined;
    throw error;
  }
}

/** Lists each shape `turns` times, spread evenly, so that a short search gets to all of them. */
function repeat(shapes: Shape[], turns: (shape: Shape) => number): Shape[] {
  return shapes
    .flatMap((shape, order) =>
      times(turns(shape), (turn) => ({ shape, at: (turn + order / shapes.length) / turns(shape) })),
    )
    .sort((a, b) => a.at - b.at)
    .map(({ shape }) => shape);
}

export class RandomTests {
  /** The shapes that have their turn in a round of small inputs, and in one of large inputs. */
  readonly small: Pick<Shape, "name" | "make" | "isTiny">[];
  readonly large: Shape[];
  /** The fewest and the most datasets that a batch holds. */
  private readonly batchSize: Range;
  private readonly problem: Searchable;
  private readonly options: DrawOptions;

  constructor(problem: Searchable, batchSize: Range, options: DrawOptions) {
    this.problem = problem;
    this.batchSize = batchSize;
    this.options = options;
    const named = options.shape && findShape(problem, options.shape).name;
    // A user's shape is listed twice: as small and as large.
    const shapes = named
      ? problem.shapes.filter(({ name }) => name === named)
      : problem.shapes.filter(({ extreme }) => options.extreme || !extreme);
    const small = shapes.filter(({ isLarge }) => !isLarge);
    this.large = repeat(
      shapes.filter(({ isLarge }) => isLarge),
      ({ share = 1 }) => share,
    );
    this.small = repeat(small, ({ share = 1 }) => Math.ceil(share / Math.sqrt(batchSize.max)));
    // Mixing the shapes shows a program that keeps state from a large dataset in a small one.
    const all = repeat(small, ({ share = 1 }) => share);
    if (batchSize.max > 1 && small.length > 1)
      this.small.push({
        name: "several shapes",
        make: (random, size, datasets) => random.pick(all).make(random, size, datasets),
      });
  }

  /** Each small shape in turn, from the smallest. */
  smallTest(index: number): StressTest {
    const random = randomFor(this.options.seed, 2 * index);
    const { name, make, isTiny } = this.small[index % this.small.length];
    // Some faults show only in the first or the last dataset, and some only in the 256th.
    const most =
      index < this.small.length ? Infinity : random.pick([1, 2, 10, 100, Infinity, Infinity]);
    const count = Math.max(this.batchSize.min, Math.min(most, 10, this.batchSize.max));
    return {
      ...this.testFrom(name, () => make(random, this.options.size, count), most, true),
      isTiny: isTiny && this.options.size === undefined,
    };
  }

  /**
   * Each large shape in turn. If the statement limits a total, some inputs have one dataset that
   * takes all of it, and some have as many datasets as are allowed.
   */
  largeTest(index: number): StressTest {
    const random = randomFor(this.options.seed, 2 * index + 1);
    const { name, make } = this.large[index % this.large.length];
    const { min, max } = datasetRange(this.problem.framing);
    if (!this.problem.hasTotals?.())
      return (
        (index % 7 === 1 ? this.mostDatasetsTest(random) : undefined) ??
        this.testFrom(name, () => make(random, this.options.size), Infinity, true)
      );
    const most = Math.min(max, MOST_DATASETS);
    const some = Math.max(min, Math.round(most ** (random.int(10, 90) / 100)));
    const count = [min, min, most, min, min, min, some][index % 7];
    return this.testFrom(name, () => make(random, this.options.size, count), count, false);
  }

  /**
   * An input of stored datasets with one small change each, if the problem can make enough of
   * those.
   */
  nudgedTest(stored: readonly unknown[], index: number): StressTest | undefined {
    const { problem, batchSize } = this;
    const random = randomFor(this.options.seed, 2 * index);
    const count = Math.max(batchSize.min, Math.min(batchSize.max, 10));
    const nudged = underTimeLimit(problem, () =>
      times(count, () => problem.nudge?.(random.pick(stored), random)),
    ).filter((dataset) => dataset !== undefined);
    const datasets = takeBatch(problem, batchSize, nudged.values());
    if (!fits(problem, datasets)) return undefined;
    return { ...testOf(problem, datasets), origin: NUDGED, isBatch: this.isBatch(datasets) };
  }

  /**
   * A variation of a test's longest dataset, repeated to the test's number of datasets, if one can
   * be made.
   */
  mutatedTest({ datasets, isBatch = false }: StressTest, index: number): StressTest | undefined {
    const { problem } = this;
    const random = randomFor(this.options.seed, -10 - index);
    const longest = maxBy(datasets, (dataset) => problem.write(dataset).length);
    const mutated = this.options.size === undefined ? problem.mutate?.(longest, random) : undefined;
    if (mutated === undefined) return undefined;
    const copies = takeDatasets(
      problem,
      endless(() => mutated),
      { most: datasets.length },
    );
    return fits(problem, copies)
      ? { ...testOf(problem, copies), origin: MUTATED, isBatch }
      : undefined;
  }

  /** As many small datasets as the statement allows, where that is more than a batch holds. */
  private mostDatasetsTest(random: Random): StressTest | undefined {
    const { problem, batchSize, small } = this;
    const { framing } = problem;
    const most = Math.min(MOST_DATASETS, (framing.kind === "counted" && framing.range?.max) || 0);
    // A program for which batches had to be made smaller would only time out again.
    const isLimited = batchSize.max < batchSizeOf(problem).max;
    if (most <= batchSize.max || isLimited || small.length === 0) return undefined;
    const { name, make } = small[0];
    return this.testFrom(name, () => make(random, this.options.size), most, false);
  }

  private isBatch(datasets: readonly unknown[]): boolean {
    return datasets.length > this.batchSize.min && !this.problem.hasTotals?.();
  }

  private testFrom(
    origin: string,
    make: () => unknown,
    most: number,
    keepsSmall: boolean,
  ): StressTest {
    const { problem, batchSize } = this;
    const source = keepsSmall ? endless(make) : repeating(make);
    const datasets = underTimeLimit(problem, () =>
      keepsSmall
        ? takeBatch(problem, batchSize, source, most)
        : takeDatasets(problem, source, { most }),
    );
    if (!fits(problem, datasets))
      throw new ProblemError(
        `the shape ${quoted(origin)} gave no ${counted(batchSize.min, "dataset")} that fit within the limits of f.total`,
      );
    return { ...testOf(problem, datasets), origin, isBatch: this.isBatch(datasets) };
  }
}
