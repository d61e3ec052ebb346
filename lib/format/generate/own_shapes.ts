import { times } from "../../machine/collections.ts";
import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { InputError } from "../../text/input_error.ts";
import { quoted } from "../../text/visible.ts";
import type { Choices } from "../definition.ts";
import { DefinitionError, refuseValue } from "../errors.ts";
import { isInt } from "../fields.ts";
import type { FormatDataset, InputFormat } from "../input_format.ts";

/** The sizes that a user's shape is given. Recipes rely on these. */
const SIZES = [1, 2, 3, 5, 8, 13, 20, 50, 100];
const MOST_TRIES = 30;

/** The sizes that are tried in seeking the largest. A statement's bound is most likely among them. */
const LARGE_SIZES = times(7, (power) =>
  [2, 3, 5, 10].map((digit) => digit * 10 ** (power + 2)),
).flat();
/** The search ends at this much text in a dataset, or once the shape has run for this long. */
const LARGE_ENOUGH = { bytes: 8_000_000, milliseconds: 1000 };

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

function keepsShare({ totals }: FormatDataset, sharing: number): boolean {
  return [...(totals?.values() ?? [])].every(({ value, max }) => value * sharing <= max);
}

/** A shape that the user wrote. It need not know which sizes are too small or too large for it. */
export function ownShape(format: InputFormat, name: string, write: Write): Shape<FormatDataset> {
  const make = (random: Random, size?: number, sharing = 1): FormatDataset => {
    for (let tries = 1; ; tries++) {
      const isLast = size !== undefined || tries === MOST_TRIES;
      try {
        const text = write(choicesOf(random), size ?? random.pick(SIZES));
        if (typeof text !== "string")
          refuseValue(`the result of the shape ${quoted(name)}`, "a string", text, name);
        const dataset = format.parse(text, name);
        if (isLast || keepsShare(dataset, sharing)) return dataset;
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
  let milliseconds = 0;
  const timed = ownShape(format, name, (random, size) => {
    const start = Date.now();
    const text = write(random, size);
    milliseconds += Date.now() - start;
    return text;
  });
  const makeAt = (random: Random, size: number): FormatDataset | undefined => {
    try {
      return timed.make(random, size);
    } catch {
      // The shape was never promised such a size, so not even a crash is its fault.
      return undefined;
    }
  };

  function findLargest(): number {
    const random = new Random(0);
    const isInTime = (): boolean => milliseconds < LARGE_ENOUGH.milliseconds;
    const bytesAt = (size: number): number | undefined =>
      (makeAt(random, size) ?? (isInTime() ? makeAt(random, size) : undefined))?.text.length;
    let taken = { size: SIZES[SIZES.length - 1], bytes: 0 };
    for (const size of LARGE_SIZES) {
      const bytes = bytesAt(size);
      if (bytes === undefined) {
        // A bound that is not round lies in between.
        let refused = size;
        if (bytesAt(taken.size + 2) === undefined) refused = taken.size;
        for (let steps = 0; steps < 8 && refused - taken.size > 1 && isInTime(); steps++) {
          const middle = Math.floor((taken.size + refused) / 2);
          if (bytesAt(middle) === undefined) refused = middle;
          else taken.size = middle;
        }
        break;
      }
      // A size that is only written as a number makes the text longer at each tenfold.
      if (bytes > taken.bytes) taken = { size, bytes };
      else if (size >= 10 * taken.size) break;
      if (bytes > LARGE_ENOUGH.bytes || !isInTime()) break;
    }
    return taken.size;
  }

  let largest: number | undefined;
  const make = (random: Random, size?: number, sharing = 1): FormatDataset => {
    if (size !== undefined) return usual.make(random, size, sharing);
    largest ??= findLargest();
    const most = Math.max(1, Math.floor(largest / sharing));
    const wanted = random.chance(75) ? most : random.int(1, most);
    const dataset = makeAt(random, wanted);
    return dataset && keepsShare(dataset, sharing)
      ? dataset
      : usual.make(random, undefined, sharing);
  };
  return { ...usual, share: 1, isLarge: true, make };
}
