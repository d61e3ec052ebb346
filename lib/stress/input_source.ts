// Where a search gets its inputs: from a problem's format, or from the user's generator.
import type { Range } from "../text/bound.ts";
import type { StressTest } from "./test.ts";

/** Small inputs find wrong answers, and large ones find timeouts and arrays that are too small. */
export type Size = "small" | "large";

/** What the search has learnt so far that affects the next input. */
export interface DrawContext {
  cancel: AbortSignal;
  /** The fewest and the most datasets that one small input is to hold. */
  batchSize?: Range;
  /** The input that the program was slowest on, if that was slow enough to be worth varying. */
  slowest?: StressTest;
}

/**
 * What a shrinker needs from its caller: a test of whether a candidate still fails, and when to
 * stop.
 */
export interface Goal {
  /** With `isKept` false, a candidate that fails does not replace the smallest failure. */
  stillFails: (candidate: StressTest, isKept?: boolean) => Promise<boolean>;
  isOver: () => boolean;
  /** The time at which `isOver` becomes true at the latest, on the clock of `performance.now`. */
  deadline: number;
  /** The number of the dataset that was answered wrongly in the smallest failure, if that is known. */
  wrongDataset?: () => number | undefined;
  /** Set if many candidates may be tried as the datasets of one input. */
  batches?: { size: Range; wrongDatasetIn: (batch: StressTest) => Promise<number | undefined> };
}

/**
 * How shrinking ended. "minimal": every shrink pass was tried to its end. "large": some passes were
 * left out because the input is large. "stopped": time ran out. "no choices": the generator's
 * random choices could not be set. "no source": no format or generator says which smaller inputs
 * are valid.
 */
export type Shrinking = "minimal" | "large" | "stopped" | "no choices" | "no source";

export interface InputSource {
  /** The sizes that it can draw. With none, only the stored tests are run. */
  readonly sizes: readonly Size[];
  /** Draws the input with this number in the seed's sequence. Gives nothing if that took too long. */
  draw: (size: Size, index: number, context: DrawContext) => Promise<StressTest | undefined>;
  /** Offers smaller and smaller inputs to the goal, which keeps those that still fail. */
  shrink: (start: StressTest, goal: Goal) => Promise<Shrinking>;
}

/** For one input file, with neither a problem nor a generator. */
export const NO_SOURCE: InputSource = {
  sizes: [],
  draw: () => Promise.resolve(undefined),
  shrink: () => Promise.resolve("no source"),
};
