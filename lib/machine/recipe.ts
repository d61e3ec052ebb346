import { CHUNK } from "../text/source.ts";
import { quoted } from "../text/visible.ts";
import { either, grouped } from "../text/words.ts";
import { OutOfTime, UsageError } from "./errors.ts";
import {
  closing,
  datasetRange,
  endless,
  opening,
  repeating,
  streamDatasets,
} from "./input_builder.ts";
import { having, type Problem, type Shape } from "./problem.ts";
import { Random } from "./random.ts";

/** All it takes to make the same input again. The keys are the flags of `generate`. */
export interface Recipe {
  seed?: number;
  datasets?: number;
  shape?: string;
  size?: number;
}

const MOST_DROPPED = 3;

// Changing these would change the input of stored recipes.
export const DEFAULTS = { seed: 1, datasets: 10, shape: "mixed" };

/** In a message, `prefix` goes before the name of the key at fault: "--" makes it a flag. */
export function findShape<Dataset>(
  problem: Problem<Dataset>,
  name: string,
  prefix = "--",
): Shape<Dataset> {
  const { shapes } = having(problem, "shapes");
  const shape = shapes.find((candidate) => candidate.name === name);
  if (shape) return shape;
  const names = either([...new Set(shapes.map((candidate) => candidate.name))]);
  throw new UsageError(`${prefix}shape of ${problem.name} must be ${names}; found ${quoted(name)}`);
}

export function checkSize(
  { name, size: bound }: Problem,
  size: number,
  prefix: string,
  within: "limit" | "contest" = "limit",
): void {
  if (!bound)
    throw new UsageError(`${prefix}size does not apply: every ${name} dataset has the same size`);
  const { min, max } = bound[within];
  if (size >= min && size <= max) return;
  const range = `${bound.what} from ${min} to ${grouped(max)} (${within === "limit" ? "the limit" : "the contest's bounds"})`;
  throw new UsageError(`${prefix}size of ${name} must be ${range}; found ${size}`);
}

/** The recipe's input, a chunk at a time, so that it need not fit in memory. */
export function* generateInput(
  problem: Problem,
  recipe: Recipe,
  prefix = "--",
  warn?: (sentence: string) => void,
): Generator<string, void> {
  const { min, max } = datasetRange(problem.framing);
  const {
    seed = DEFAULTS.seed,
    datasets = Math.max(min, Math.min(max, DEFAULTS.datasets)),
    size,
  } = recipe;
  const shape = findShape(problem, recipe.shape ?? DEFAULTS.shape, prefix);
  if (size !== undefined) checkSize(problem, size, prefix);
  if (datasets < min || datasets > max) {
    const [rule, holds] =
      max === 1 ? ["1", "exactly one"] : [`from ${min} to ${grouped(max)}`, "that many"];
    throw new UsageError(
      `${prefix}datasets must be ${rule}: a ${problem.name} input holds ${holds}`,
    );
  }

  const { write } = having(problem, "write");
  const random = new Random(seed);
  // A size that is asked for is not lowered to make room for more datasets.
  const together = size === undefined ? datasets : min;
  let dropped = 0;
  function make(): unknown {
    try {
      return shape.make(random, size, together);
    } catch (error) {
      // A case's recipe has no `warn`. It must give the same bytes every time, so it may not drop a
      // draw.
      if (!(error instanceof OutOfTime) || !warn || ++dropped > MOST_DROPPED) throw error;
      warn("A draw took too long and was dropped, so this seed may give other bytes another time.");
      return make();
    }
  }
  const source = shape.isLarge && problem.hasTotals?.() ? repeating(make) : endless(make);
  let text = "";
  let count = 0;
  let isOpened = false;
  let longest: { dataset?: unknown; bytes: number } = { bytes: 0 };
  for (const dataset of streamDatasets(problem, source, { most: datasets })) {
    const written = write(dataset);
    if (written.length > longest.bytes) longest = { dataset, bytes: written.length };
    text += written;
    count++;
    // If the statement limits a total, nothing is printed until it is known how many datasets fit
    // in it.
    if (text.length < CHUNK || problem.totals?.(dataset).size) continue;
    yield isOpened ? text : opening(problem, datasets) + text;
    text = "";
    isOpened = true;
  }
  const needed = recipe.datasets ?? (isOpened ? datasets : min);
  if (count < needed) {
    throw new UsageError(
      `${grouped(needed)} datasets of the shape ${shape.name} do not fit the totals of one ${problem.name} input; ${grouped(count)} did. Lower ${prefix}datasets or ${prefix}size`,
    );
  }
  const shortfall = problem.shortfall?.(longest.dataset);
  if (shortfall) warn?.(shortfall);
  yield (isOpened ? "" : opening(problem, count)) + text + closing(problem);
}
