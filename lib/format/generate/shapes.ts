import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { InputError } from "../../text/input_error.ts";
import { quoted } from "../../text/visible.ts";
import type { Choices } from "../definition.ts";
import { DefinitionError, refuseValue, Rejected } from "../errors.ts";
import { isInt } from "../fields.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import { countsIn } from "../shrink/counts.ts";
import { anyMagnitude } from "./distributions.ts";
import { RandomWriter, type SizeLimits, TOO_LARGE } from "./random_writer.ts";

const MOST_TRIES = 3000;
/** Of all tries at one dataset together, in tokens. */
const MOST_WORK = 10_000_000;
const LARGEST = 1e9;

/** The sizes that a user's shape is given. Recipes rely on these. */
const SHAPE_SIZES = [1, 2, 3, 5, 8, 13, 20, 50, 100];
const SHAPE_TRIES = 30;

/** Draws datasets of any size from a format alone. */
export class DatasetGenerator {
  private readonly format: InputFormat;
  private sawTotal = false;
  private known: Set<string> | undefined;

  constructor(format: InputFormat) {
    this.format = format;
  }

  /** The names of the counts, as some tiny datasets show them. A count has to be known before it is drawn. */
  counts(): Set<string> {
    if (this.known) return this.known;
    const random = new Random(0);
    const counts = new Set<string>();
    for (let drawn = 0; drawn < 25; drawn++) {
      const dataset = this.draw(random, {
        counts,
        size: 4,
        isFull: false,
        ceiling: 2 + (drawn % 5),
      });
      for (const name of countsIn(this.format, this.format.treeOf(dataset))) counts.add(name);
      if (dataset.totals) this.sawTotal = true;
      if (dataset.text.length > 1e5) break;
    }
    return (this.known = counts);
  }

  hasTotals(): boolean {
    unlessRejected(() => this.counts());
    return this.sawTotal;
  }

  /** From tiny to largest. `stress` tries `share` inputs of each in turn. */
  shapes(): Shape<FormatDataset>[] {
    const shape = (
      name: string,
      about: string,
      share: number,
      pick: (random: Random) => [number, number],
    ): Shape<FormatDataset> => ({
      name,
      about,
      share,
      isDerived: true,
      isLarge: name === "max",
      make: (random, wanted) => {
        const [size, ceiling] = pick(random);
        const isFull = wanted !== undefined || name === "max";
        return this.draw(random, { counts: this.counts(), size: wanted ?? size, isFull, ceiling });
      },
    });
    const any = Infinity;
    return [
      shape("tiny", "the smallest counts, and small numbers", 8, (random) => [
        random.int(1, 3),
        random.pick([2, 3, 5, 10]),
      ]),
      shape("small", "counts up to about 10", 16, (random) => [
        random.int(3, 10),
        random.pick([5, 10, 30, 100, any, any]),
      ]),
      shape("mixed", "counts up to a few hundred", 8, (random) => [
        random.pick([15, 30, 120, 300]),
        random.pick([30, 1000, any, any]),
      ]),
      shape("large", "counts in the thousands", 2, (random) => [
        random.pick([1000, 3000, 20_000]),
        any,
      ]),
      shape("max", "every count at its bound", 1, () => [LARGEST, any]),
    ];
  }

  /** Keeps to the limits at first, and strays further from it the more draws are rejected. */
  private draw(random: Random, wanted: SizeLimits): FormatDataset {
    const limits = { ...wanted };
    const reasons = new Map<string, { error: Rejected; count: number }>();
    for (let tries = 0, work = 0; tries < MOST_TRIES && work < MOST_WORK; tries++) {
      const writer = new RandomWriter(random, limits);
      try {
        return this.format.write(writer);
      } catch (error) {
        if (!(error instanceof Rejected)) throw error;
        const reason = error.message.replace(/\d+/g, "");
        reasons.set(reason, { error, count: (reasons.get(reason)?.count ?? 0) + 1 });
        const { length } = writer.buffer.pieces;
        work += length;
        if (error.message === TOO_LARGE || length > 10_000)
          limits.size = Math.floor(Math.min(limits.size, 3e6) * 0.6);
        else if (tries >= 10) limits.isFull = false;
        if (tries >= 40 && tries % 2 === 0)
          limits.ceiling = random.pick([wanted.ceiling, 30, 1000, Infinity]);
        if (tries >= 100) limits.size = anyMagnitude(random, Math.min(tries, 1000));
      }
    }
    const [{ error }] = [...reasons.values()].sort((a, b) => b.count - a.count);
    const advice = "If such input exists but is hard to hit at random, build it in shapes.";
    // The commonest reason itself is thrown, since its stack leads to the line in the problem file.
    error.message = `no dataset could be drawn: ${error.message}. ${advice}`;
    throw error;
  }
}

/** A shape that the user wrote. It need not know which sizes are too small or too large for it. */
export function ownShape(
  format: InputFormat,
  name: string,
  write: (random: Choices, size: number) => unknown,
): Shape<FormatDataset> {
  const make = (random: Random, wanted?: number): FormatDataset => {
    const choices: Choices = {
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
    for (let tries = 1; ; tries++) {
      try {
        const text = write(choices, wanted ?? random.pick(SHAPE_SIZES));
        if (typeof text !== "string")
          refuseValue(`the result of the shape ${quoted(name)}`, "a string", text, name);
        return format.parse(text, name);
      } catch (error) {
        const isLast = wanted !== undefined || tries === SHAPE_TRIES;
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
