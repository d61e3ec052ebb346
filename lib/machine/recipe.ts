import { CHUNK } from "../text/source.ts";
import { quoted } from "../text/visible.ts";
import { either, grouped } from "../text/words.ts";
import { UsageError } from "./errors.ts";
import { closing, datasetRange, opening } from "./input_builder.ts";
import { having, type Problem, type Shape } from "./problem.ts";
import { Random } from "./random.ts";

/** All it takes to make the same input again. The keys are the flags of `generate`. */
export interface Recipe {
  seed?: number;
  datasets?: number;
  shape?: string;
  size?: number;
}

// Stored recipes rely on these.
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
  const names = either(shapes.map((candidate) => candidate.name));
  throw new UsageError(`${prefix}shape of ${problem.name} must be ${names}; found ${quoted(name)}`);
}

function checkSize({ name, size: bound }: Problem, size: number, prefix: string): void {
  if (!bound)
    throw new UsageError(`${prefix}size does not apply: every ${name} dataset has the same size`);
  const { min, max } = bound.limit;
  if (size >= min && size <= max) return;
  const range = `${bound.what} from ${min} to ${grouped(max)} (the limit)`;
  throw new UsageError(`${prefix}size of ${name} must be ${range}; found ${size}`);
}

/** The recipe's input, a chunk at a time, so that it need not fit in memory. */
export function* generateInput(
  problem: Problem,
  recipe: Recipe,
  prefix = "--",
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
  let text = opening(problem, datasets);
  for (let made = 0; made < datasets; made++) {
    text += write(shape.make(random, size));
    if (text.length < CHUNK) continue;
    yield text;
    text = "";
  }
  yield text + closing(problem);
}
