// Where a search gets its inputs: from a problem's format, or from the user's generator.
import type { Range } from "../text/bound.ts";
import type { StressTest } from "./test.ts";

/** Small inputs find wrong answers, and large ones find timeouts and arrays that are too small. */
export type Size = "small" | "large";

/** What the search knows so far that bears on the next input. */
export interface DrawContext {
  cancel: AbortSignal;
  /** The fewest and the most datasets that one small input is to hold. */
  batchSize?: Range;
  /** The input that the program was slowest on, if that was slow enough to be worth varying. */
  slowest?: StressTest;
}

/** What an input is being shrunk for. */
export interface Goal {
  /** With `isKept` false, a candidate that fails does not replace the smallest failure. */
  stillFails: (candidate: StressTest, isKept?: boolean) => Promise<boolean>;
  isOver: () => boolean;
  /** When it will be over at the latest, on the clock of `performance.now`. */
  deadline: number;
  /** The number of the dataset that was answered wrongly in the smallest failure, if that is known. */
  wrongDataset?: () => number | undefined;
  /** Set if many candidates may be tried as the datasets of one input. */
  batches?: { size: Range; wrongDatasetIn: (batch: StressTest) => Promise<number | undefined> };
}

/**
 * How shrinking ended. "minimal": every shrink pass was tried to its end. "large": some were left
 * out, as the input is large. "no choices": the generator's random choices could not be set.
 */
export type Shrinking = "minimal" | "large" | "stopped" | "no choices" | "no source";

export interface InputSource {
  /** The sizes that it can draw. With none, only the stored tests are run. */
  readonly sizes: readonly Size[];
  /** The input of this number, which depends on the seed alone. Nothing, if drawing it took too long. */
  draw: (size: Size, index: number, context: DrawContext) => Promise<StressTest | undefined>;
  /** Hands ever smaller inputs to the goal. */
  shrink: (start: StressTest, goal: Goal) => Promise<Shrinking>;
}

/** For one input file, with neither a problem nor a generator. */
export const NO_SOURCE: InputSource = {
  sizes: [],
  draw: () => Promise.resolve(undefined),
  shrink: () => Promise.resolve("no source"),
};
