import { times } from "../../machine/collections.ts";
import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { InputError } from "../../text/input_error.ts";
import { quoted } from "../../text/visible.ts";
import type { Choices } from "../definition.ts";
import { DefinitionError, refuseValue } from "../errors.ts";
import { isInt } from "../fields.ts";
import { type FormatDataset, type InputFormat, keepsShare } from "../input_format.ts";

/** The sizes that a user's shape is given. Changing them would change the input of stored recipes. */
const SIZES = [1, 2, 3, 5, 8, 13, 20, 50, 100];
const MOST_TRIES = 30;

/**
 * The sizes to try in looking for a shape's largest: 200, 300, 500, 1,000 and so on, as bounds
 * usually are.
 */
const LARGE_SIZES = times(7, (power) =>
  [2, 3, 5, 10].map((digit) => digit * 10 ** (power + 2)),
).flat();
/** No larger size is tried once a dataset has this many characters. */
const LARGE_ENOUGH = 4_000_000;

type Write = (random: Choices, size: number) => unknown;

function choicesOf(random: Random): Choices {
  return {
    int: (min, max) => {
      if (!isInt(min) || !isInt(max) || min > max)
        refuseValue("the range of random.int", "whole and not empty", [min, max]);
      return random.int(min, max);
    },
    pick: (items) =>
      items.length > 0
        ? random.pick(items)
        : refuseValue("the choices of random.pick", "some", items),
    shuffled: (items) => random.shuffled(items),
  };
}

/** A shape that the user wrote. It need not know which sizes are too small or too large for it. */
export function ownShape(format: InputFormat, name: string, write: Write): Shape<FormatDataset> {
  const make = (random: Random, size?: number, datasets = 1): FormatDataset => {
    for (let tries = 1; ; tries++) {
      const isLast = size !== undefined || tries === MOST_TRIES;
      try {
        const text = write(choicesOf(random), size ?? random.pick(SIZES));
        if (typeof text !== "string")
          refuseValue(`the result of the shape ${quoted(name)}`, "a string", text, name);
        const dataset = format.parse(text, name);
        if (isLast || keepsShare(dataset, datasets)) return dataset;
      } catch (error) {
        if (!isLast && (error instanceof InputError || error instanceof DefinitionError)) continue;
        if (!(error instanceof InputError)) throw error;
        throw new DefinitionError(
          `the shape ${quoted(name)} made text that input refuses:\n${error.message}\n${error.excerpt}`,
          name,
        );
      }
    }
  };
  return { name, about: "from the problem file", share: 8, make };
}

/** The same shape, at sizes up to the largest whose text the format takes. */
export function largeOwnShape(
  format: InputFormat,
  name: string,
  write: Write,
): Shape<FormatDataset> {
  const usual = ownShape(format, name, write);
  const makeAt = (random: Random, size: number): FormatDataset | undefined => {
    try {
      return usual.make(random, size);
    } catch {
      // Its author may have written the shape for sizes up to 100, so a crash only means "too large".
      return undefined;
    }
  };

  // `largest` is updated at each step, so that a search which the time limit stops is not repeated.
  let largest = 0;
  function findLargest(): void {
    const random = new Random(0);
    const bytesAt = (size: number): number | undefined =>
      (makeAt(random, size) ?? makeAt(random, size))?.text.length;
    largest = SIZES[SIZES.length - 1];
    let most = 0;
    for (let size of LARGE_SIZES) {
      const bytes = bytesAt(size);
      // The bound lies between the last size that worked and this one, so bisect for it.
      for (let steps = 0; bytes === undefined && steps < 8 && size - largest > 1; steps++) {
        const middle = steps === 0 ? Math.min(largest + 2, size - 1) : (largest + size) >> 1;
        if (bytesAt(middle) === undefined) size = middle;
        else largest = middle;
      }
      // Stop once ten times the size gives no longer text. Even a size that is only printed adds a digit.
      if (bytes === undefined || (bytes <= most && size >= 10 * largest)) return;
      if (bytes > most) [largest, most] = [size, bytes];
      if (bytes > LARGE_ENOUGH) return;
    }
  }

  const make = (random: Random, size?: number, datasets = 1): FormatDataset => {
    if (size !== undefined) return usual.make(random, size, datasets);
    if (largest === 0) findLargest();
    const most = Math.max(1, Math.floor(largest / datasets));
    const wanted = random.chance(75) ? most : random.int(1, most);
    const dataset = makeAt(random, wanted);
    return dataset && keepsShare(dataset, datasets)
      ? dataset
      : usual.make(random, undefined, datasets);
  };
  return { ...usual, share: 1, isLarge: true, make };
}
