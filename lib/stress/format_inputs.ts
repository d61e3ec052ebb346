// The inputs of a problem: drawn from its format, varied from stored ones, or from a generator.
import { ProblemError } from "../machine/errors.ts";
import type { Range } from "../text/bound.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf } from "../text/source.ts";
import { batchSizeOf } from "./batch.ts";
import { type InputGenerator, seedFor } from "./generator.ts";
import type { DrawContext, Goal, InputSource, Shrinking, Size } from "./input_source.ts";
import { type DrawOptions, randomFor, RandomTests, unlessDropped } from "./random_tests.ts";
import type { Searchable } from "./searchable.ts";
import { shrinkDatasets } from "./shrink_datasets.ts";
import { readTest, type StoredTest } from "./stored_tests.ts";
import type { StressTest } from "./test.ts";

/** This many large inputs are drawn before any is made by varying the slowest. */
export const FRESH_FIRST = 8;
/** One in this many small inputs is a stored input with a small change. */
const NUDGED_EVERY = 4;
/** Only stored tests up to this size are changed, since the result is to be a small input. */
const MOST_NUDGED_BYTES = 1 << 13;

export class FormatInputs implements InputSource {
  readonly sizes: Size[] = [];
  private readonly problem: Searchable;
  private readonly options: DrawOptions;
  private readonly stored: readonly StoredTest[];
  private readonly generator: InputGenerator | undefined;
  private storedDatasets: Promise<unknown[]> | undefined;
  private batchSize: Range;
  private random: RandomTests;

  constructor(
    problem: Searchable,
    options: DrawOptions,
    stored: readonly StoredTest[] = [],
    generator?: InputGenerator,
  ) {
    this.problem = problem;
    this.options = options;
    this.stored = stored;
    this.generator = generator;
    this.batchSize = batchSizeOf(problem);
    this.random = new RandomTests(problem, this.batchSize, options);
    if (this.random.small.length > 0 || generator) this.sizes.push("small");
    if (this.random.large.length > 0) this.sizes.push("large");
  }

  async draw(size: Size, index: number, context: DrawContext): Promise<StressTest | undefined> {
    const { batchSize = this.batchSize, slowest, cancel } = context;
    if (batchSize.max !== this.batchSize.max) {
      this.batchSize = batchSize;
      this.random = new RandomTests(this.problem, batchSize, this.options);
    }
    if (size === "large") return unlessDropped(() => this.largeTest(index, slowest), true);
    if (!this.generator) return this.smallTest(index);
    // The generator takes turns with the shapes.
    if (index % 2 === 1 && this.random.small.length > 0) return this.smallTest(index >> 1);
    return this.generatedTest(this.generator, index, cancel);
  }

  shrink(start: StressTest, goal: Goal): Promise<Shrinking> {
    return shrinkDatasets(this.problem, start, goal);
  }

  /**
   * Some small inputs are varied from stored ones, since a bug may need an input that no draw comes
   * near.
   */
  private async smallTest(index: number): Promise<StressTest | undefined> {
    const stored = await (this.storedDatasets ??= this.readStoredDatasets());
    if (stored.length === 0) return unlessDropped(() => this.random.smallTest(index));
    const nudgedBefore = Math.floor((index + 1) / NUDGED_EVERY);
    return unlessDropped(
      () =>
        ((index + 1) % NUDGED_EVERY === 0 ? this.random.nudgedTest(stored, index) : undefined) ??
        this.random.smallTest(index - nudgedBefore),
    );
  }

  private async readStoredDatasets(): Promise<unknown[]> {
    if (!this.problem.nudge || this.options.shape || this.options.size !== undefined) return [];
    const small = this.stored.filter(({ size = 0 }) => size <= MOST_NUDGED_BYTES);
    const tests = await Promise.all(small.map(async ({ read }) => read()));
    return tests.flatMap((test) => test?.datasets ?? []);
  }

  /** Half of the later large inputs vary the slowest so far, as Hypothesis's `target` would. */
  private largeTest(index: number, slowest?: StressTest): StressTest {
    const isItsTurn = index >= FRESH_FIRST && randomFor(this.options.seed, index).chance(50);
    const mutated = slowest && isItsTurn ? this.random.mutatedTest(slowest, index) : undefined;
    return mutated ?? this.random.largeTest(index);
  }

  /** Runs the generator, and throws unless the problem's format accepts what it prints. */
  private async generatedTest(
    generator: InputGenerator,
    index: number,
    cancel: AbortSignal,
  ): Promise<StressTest> {
    const seed = seedFor(this.options.seed, index);
    const test = await generator.test(seed, cancel);
    const refuse = (what: string): never => {
      throw generator.fault(new ProblemError(`${generator.title} printed ${what}`), seed);
    };
    try {
      const { input, datasets } = readTest(this.problem, contentOf(test.input), {
        file: "its output",
        warn: (warning) => refuse(`text that is not exactly one input:\n${warning}`),
      });
      return datasets.length > 0 ? { ...test, input, datasets } : refuse("no dataset");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refuse(`what the format refuses:\n${error.message}\n${error.excerpt}`);
    }
  }
}
