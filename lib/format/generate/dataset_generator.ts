import { maxBy } from "../../machine/collections.ts";
import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import { DrawAgain, Rejected } from "../errors.ts";
import {
  type FormatDataset,
  type InputFormat,
  keepsShare,
  orRejection,
  unlessRejected,
} from "../input_format.ts";
import { Replayer } from "../shrink/replayer.ts";
import { ROOM, type Writer } from "../writer.ts";
import { boundsReached } from "./describe.ts";
import { growing, type Growth, GROWTHS, redrawing, type Short, shortIn } from "./mutations.ts";
import { probe, type Roles } from "./probe.ts";
import { type DrawOptions, fullOptions, RandomWriter } from "./random_writer.ts";
import { anyMagnitude } from "./structures.ts";

/** The work that each way of getting a dataset may take, in numbers and characters written. */
const BUDGET = {
  any: 10_000_000,
  full: 900_000,
  rehearsal: 300_000,
  growth: 1_000_000,
  someGrowth: 60_000,
};
/** What a try counts for besides. This limits the tries at a small dataset. */
const WORK_OF_A_TRY = 3000;
/** A try of more work than this is too costly to repeat blindly. */
const COSTLY = 1000;
const REHEARSAL_SIZE = 40;
/** How many samples are kept from one input, and the longest. */
const SAMPLES = { each: 10, bytes: 1_000_000 };

/** From tiny to largest. A draw takes one of the sizes, of the ceilings and of the worst cases. */
const SHAPES = [
  {
    shape: {
      name: "tiny",
      about: "the smallest counts, and small numbers",
      share: 8,
      isTiny: true,
    },
    sizes: [1, 2, 3],
    ceilings: [2, 3, 5, 10],
    worstCases: [0],
  },
  {
    shape: { name: "small", about: "counts up to about 10", share: 16 },
    sizes: [3, 4, 5, 6, 7, 8, 9, 10],
    ceilings: [5, 10, 30, 100, Infinity, Infinity],
    worstCases: [0, 0, 0, 50],
  },
  {
    shape: { name: "mixed", about: "counts up to a few hundred", share: 8 },
    sizes: [15, 30, 120, 300],
    ceilings: [30, 1000, Infinity, Infinity],
    worstCases: [0, 0, 70],
  },
  {
    shape: { name: "large", about: "counts in the thousands", share: 2 },
    sizes: [1000, 3000, 20_000],
    ceilings: [Infinity],
    worstCases: [0, 80],
  },
  {
    shape: { name: "max", about: "every count at its bound", share: 4, isLarge: true },
    sizes: [Infinity],
    ceilings: [Infinity],
    worstCases: [0, 70, 100, 100, 100],
  },
];

interface Drawn {
  dataset: FormatDataset;
  tries: number;
  structures?: DrawOptions["structures"];
}

/** The options of a later try. They stray further from those wanted the more tries were rejected. */
function relaxed(options: DrawOptions, tries: number, random: Random): DrawOptions {
  if (tries < 4) return options;
  // "n is odd" may rule out the bound itself.
  if (options.isFull)
    return { ...options, worstCases: random.pick([0, 100, 100]), slack: tries < 10 ? 0 : 9 };
  return {
    ...options,
    worstCases: random.pick([options.worstCases, 0]),
    ceiling: tries < 40 ? options.ceiling : random.pick([options.ceiling, 30, 1000, Infinity]),
    size: tries < 100 ? options.size : anyMagnitude(random, Math.min(tries, 1000)),
  };
}

/** Draws, grows and mutates datasets of any size, from a format alone. */
export class DatasetGenerator {
  private readonly format: InputFormat;
  private readonly samples: FormatDataset[] = [];
  private probed: Roles | Rejected | undefined;
  /** True if nothing can be drawn, so that every dataset has to come from a sample. */
  private needsSamples = false;
  /** Of all tries so far. */
  private work = 0;
  private draws = 0;
  /** How many draws each requirement has rejected. */
  private readonly rejections = new Map<string, number>();
  /** Why a dataset is smaller than it was to be. */
  private readonly shortfalls = new WeakMap<FormatDataset, string>();
  /** The longest of the datasets that were to be full. */
  private longest: FormatDataset = { text: "" };

  constructor(format: InputFormat) {
    this.format = format;
  }

  /** Throws Rejected if no dataset can be had. */
  roles(): Roles {
    if (!this.probed) {
      const random = new Random(0);
      const drawTiny = (roles: Roles, index: number): FormatDataset =>
        this.drawAny(random, { ...fullOptions(roles), size: 4, ceiling: 2 + (index % 5) }).dataset;
      this.probed = orRejection(() => probe(this.format, drawTiny));
      this.draws = 0;
      this.rejections.clear();
    }
    if (this.probed instanceof Rejected) {
      if (this.samples.length === 0) throw this.probed;
      this.probed = probe(this.format, (_, index) => this.samples.at(index));
      this.needsSamples = true;
    }
    return this.probed;
  }

  addSamples(datasets: readonly FormatDataset[]): void {
    const usable = datasets.filter(({ text }) => text !== "" && text.length <= SAMPLES.bytes);
    this.samples.push(...usable.slice(0, SAMPLES.each));
    this.samples.sort((a, b) => a.text.length - b.text.length);
  }

  bounds(dataset: FormatDataset): Map<string, boolean> {
    const bounds = unlessRejected(() => this.roles())?.bounds ?? [];
    return boundsReached(bounds, this.format.describe(dataset), dataset.totals);
  }

  shortfall(dataset?: FormatDataset): string | undefined {
    const shortfall = this.shortfalls.get(dataset ?? this.longest);
    if (dataset || shortfall) return shortfall;
    const [why, count] = maxBy([...this.rejections], ([, each]) => each) ?? ["", 0];
    const percent = Math.floor((100 * count) / this.draws);
    return percent >= 10
      ? `The requirement "${why}" rejected ${percent}% of the draws.`
      : undefined;
  }

  shapes(): Shape<FormatDataset>[] {
    return SHAPES.map(({ shape, sizes, ceilings, worstCases }) => ({
      ...shape,
      isDerived: true,
      make: (random, size, datasets = 1) => {
        const options = {
          ...this.optionsFor(random, size ?? random.pick(sizes), datasets),
          ceiling: random.pick(ceilings),
          worstCases: random.pick(worstCases),
        };
        if (size !== undefined) return this.fullDataset(random, options);
        if (!shape.isLarge) return this.anyDataset(random, options);
        const density = random.pick([
          undefined,
          undefined,
          "sparse",
          "denser",
          "complete",
        ] as const);
        return this.fullDataset(random, { ...options, density, hasHugeItem: random.chance(30) });
      },
    }));
  }

  mutate(dataset: FormatDataset, random: Random, datasets = 1): FormatDataset | undefined {
    const options = unlessRejected(() => this.optionsFor(random, Infinity, datasets));
    if (!options) return undefined;
    const tree = this.format.treeOf(dataset);
    const short = shortIn(tree, options);
    for (const tries of this.tries(BUDGET.growth)) {
      const edit =
        short.length > 0 && random.chance(tries === 1 ? 25 : 50)
          ? growing(random, short, random.pick([2, 10, Infinity]), random.pick(GROWTHS))
          : redrawing(random, tree, options);
      const result = this.write(new Replayer(tree, edit ?? {}), options);
      if (!(result instanceof Rejected) && result.text !== dataset.text) return result;
    }
    return undefined;
  }

  private optionsFor(random: Random, size: number, datasets: number): DrawOptions {
    const roles = this.roles();
    if (roles.totals.size === 0) return { ...fullOptions(roles), size };
    const caps = new Map<string, number>();
    for (const { max, terms } of roles.totals.values())
      for (const name of terms)
        caps.set(name, Math.min(caps.get(name) ?? Infinity, Math.floor(max / datasets)));
    return {
      ...fullOptions(roles),
      // Counts that no total limits must leave room for the other datasets too.
      size: datasets > 1 ? Math.min(size, Math.ceil(ROOM / datasets)) : size,
      datasets,
      caps,
      lowersLast: caps.size > 1 && random.chance(50) ? random.pick([...caps.keys()]) : undefined,
    };
  }

  /** A dataset whose counts are anywhere up to the size. */
  private anyDataset(random: Random, options: DrawOptions): FormatDataset {
    if (this.needsSamples) {
      const sample = this.samples[anyMagnitude(random, this.samples.length - 1)];
      return this.mutate(sample, random, options.datasets) ?? sample;
    }
    const { dataset, tries } = this.drawAny(random, options);
    // What meets a strict requirement by chance is mostly far below the size.
    if (tries < 5 || options.size <= 10 || random.chance(50)) return dataset;
    const size = random.int(options.size >> 2, options.size);
    return this.grow(random, { ...options, size }, dataset, BUDGET.someGrowth);
  }

  /** A dataset whose counts are all as near to the size as they can be got: drawn, or else grown. */
  private fullDataset(random: Random, options: DrawOptions): FormatDataset {
    // Growing gives other datasets than drawing does, so at times it has an early turn.
    let drawn = this.draw(random, options, random.chance(30) ? BUDGET.full / 6 : BUDGET.full);
    if (drawn instanceof Rejected) {
      // A sample may be larger than a size that was asked for, or than a share of a total.
      const takesSample = this.samples.length > 0 && options.size === Infinity && random.chance(50);
      const size = Math.min(options.size, random.pick([10, 30, 100]));
      const base =
        takesSample || this.needsSamples
          ? random.pick(this.samples)
          : this.drawAny(random, { ...options, size }).dataset;
      const grown = this.grow(random, options, base, BUDGET.growth);
      if (this.shortfalls.has(grown)) drawn = this.draw(random, options, BUDGET.full);
      if (drawn instanceof Rejected) drawn = { dataset: grown, tries: 0 };
    }
    if (drawn.dataset.text.length > this.longest.text.length) this.longest = drawn.dataset;
    return drawn.dataset;
  }

  private drawAny(random: Random, options: DrawOptions): Drawn {
    const drawn = this.draw(random, { ...options, isFull: false }, BUDGET.any);
    if (!(drawn instanceof Rejected)) return drawn;
    const advice = "If such input exists but is hard to hit at random, build it in shapes.";
    // The reason itself is thrown, since its stack leads to the line in the problem file.
    drawn.message = `no dataset could be drawn: ${drawn.message}. ${advice}`;
    throw drawn;
  }

  /** Draws until the format takes a dataset, or gives the commonest reason why it took none. */
  private draw(random: Random, wanted: DrawOptions, budget: number): Drawn | Rejected {
    let options = wanted;
    const reasons = new Map<string, { error: Rejected; count: number }>();
    for (const tries of this.tries(budget)) {
      const { writer, result, settled } = this.drawOnce(random, relaxed(options, tries, random));
      if (!(result instanceof Rejected))
        return { dataset: result, tries, structures: writer.structures };
      const reason = result.requirement ?? result.kind;
      reasons.set(reason, { error: result, count: (reasons.get(reason)?.count ?? 0) + 1 });
      options = { ...options, ...settled };
      if (writer.work <= COSTLY) continue;
      if (!options.isFull) options = { ...options, size: Math.floor(0.6 * options.size) };
      else if (options.size > REHEARSAL_SIZE) {
        // Structures that meet the requirements are looked for at a size where tries cost little.
        const small = {
          ...options,
          size: REHEARSAL_SIZE,
          structures: undefined,
          density: undefined,
        };
        const rehearsal = this.draw(random, small, BUDGET.rehearsal);
        options = {
          ...options,
          structures: rehearsal instanceof Rejected ? undefined : rehearsal.structures,
        };
      }
    }
    return [...reasons.values()].sort((a, b) => b.count - a.count)[0].error;
  }

  /** One draw, begun again as often as the writer asks. `settled` is what it asked for. */
  private drawOnce(
    random: Random,
    options: DrawOptions,
  ): { writer: RandomWriter; result: FormatDataset | Rejected; settled: Partial<DrawOptions> } {
    for (let settled = {}; ;) {
      const writer = new RandomWriter(random, { ...options, ...settled });
      try {
        const result = this.write(writer, options);
        const why = result instanceof Rejected ? result.requirement : undefined;
        if (why !== undefined) this.rejections.set(why, (this.rejections.get(why) ?? 0) + 1);
        this.draws++;
        return { writer, result, settled };
      } catch (error) {
        if (!(error instanceof DrawAgain)) throw error;
        settled = { ...settled, ...error.changes };
      }
    }
  }

  /** Raises the counts of a valid dataset step by step, in longer steps while it stays valid. */
  private grow(
    random: Random,
    options: DrawOptions,
    base: FormatDataset,
    budget: number,
  ): FormatDataset {
    let dataset = base;
    let tree = this.format.treeOf(dataset);
    let short = shortIn(tree, options);
    let rejection: Rejected | undefined;
    let step: { factor: number; growth: Growth; only?: string } | undefined;
    for (const tries of this.tries(budget)) {
      if (short.length === 0) break;
      // Every other new step raises only one field.
      const only = tries % 2 === 0 ? random.pick(short).token.name : undefined;
      step ??= { factor: random.pick([2, 2, 2, 1.25, 1.02]), growth: random.pick(GROWTHS), only };
      const raised = short.filter(({ token }) => (step?.only ?? token.name) === token.name);
      const result = this.write(
        new Replayer(tree, growing(random, raised, step.factor, step.growth)),
        options,
      );
      if (result instanceof Rejected) rejection = result;
      if (
        result instanceof Rejected ||
        result.text === dataset.text ||
        !keepsShare(result, options.datasets)
      ) {
        step = undefined;
        continue;
      }
      dataset = result;
      tree = this.format.treeOf(dataset);
      short = shortIn(tree, options);
      // While steps cost little, mixing them makes the dataset less regular.
      const goesOn = dataset.text.length > COSTLY || random.chance(50);
      step = goesOn ? { ...step, factor: 2 * Math.ceil(step.factor) } : undefined;
    }
    const shortest = short.find(({ size, full }) => size < 0.9 * full);
    if (shortest && rejection) this.shortfalls.set(dataset, describeShortfall(shortest, rejection));
    return dataset;
  }

  /** The one policy for trying again: until so much work is spent, and at least once. */
  private *tries(budget: number): Generator<number, void> {
    for (let tries = 1, end = this.work + budget; this.work < end; tries++) yield tries;
  }

  private write(writer: Writer, { datasets }: DrawOptions): FormatDataset | Rejected {
    const result = orRejection(() => this.format.write(writer));
    this.work += writer.work * datasets + WORK_OF_A_TRY;
    return result;
  }
}

function describeShortfall(
  { token, size, full }: Short,
  { requirement, message }: Rejected,
): string {
  const what = token.kind === "chars" ? `the length of ${token.name}` : token.name;
  const reached = `${escaped(what)} reached ${grouped(size)} of ${grouped(full)}`;
  return requirement === undefined
    ? `Large draws stayed small, since ${message}: ${reached}.`
    : `The requirement "${requirement}" kept large draws small: ${reached}.`;
}
