import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import { Rejected } from "../errors.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import { LIST, partsIn } from "../read/parse_tree.ts";
import { boundsReached } from "./bounds.ts";
import { anyMagnitude, pickWeighted } from "./distributions.ts";
import {
  GROWTHS,
  MutatingWriter,
  type Mutation,
  repeatStretch,
  sortStretch,
} from "./mutating_writer.ts";
import { type Findings, fullOptions, probe } from "./probe.ts";
import {
  DRAW_AGAIN,
  type DrawOptions,
  RandomWriter,
  type Roles,
  ROOM,
  TOO_LARGE,
} from "./random_writer.ts";

/** How long each way of getting one dataset may go on. Work is in numbers and characters. */
const DRAWING = { tries: 3000, work: 10_000_000 };
const DRAWING_FULL = { tries: 200, work: 600_000 };
const GROWING = { tries: 200, work: 1_500_000 };
const MUTATING = { tries: 20, work: 1_000_000 };
/** The least that a try counts for. */
const WORK_OF_A_TRY = 20;
const LARGEST_SAMPLE = 1_000_000;

/** From tiny to largest. A draw takes one of the sizes and one of the ceilings. */
const SHAPES = [
  {
    name: "tiny",
    about: "the smallest counts, and small numbers",
    share: 8,
    sizes: [1, 2, 3],
    ceilings: [2, 3, 5, 10],
    worstCases: [0],
  },
  {
    name: "small",
    about: "counts up to about 10",
    share: 16,
    sizes: [3, 4, 5, 6, 7, 8, 9, 10],
    ceilings: [5, 10, 30, 100, Infinity, Infinity],
    worstCases: [0, 0, 0, 50],
  },
  {
    name: "mixed",
    about: "counts up to a few hundred",
    share: 8,
    sizes: [15, 30, 120, 300],
    ceilings: [30, 1000, Infinity, Infinity],
    worstCases: [0, 0, 70],
  },
  {
    name: "large",
    about: "counts in the thousands",
    share: 2,
    sizes: [1000, 3000, 20_000],
    ceilings: [Infinity],
    worstCases: [0, 80],
  },
  {
    name: "max",
    about: "every count at its bound",
    share: 1,
    sizes: [Infinity],
    ceilings: [Infinity],
    worstCases: [0, 70, 100, 100, 100],
  },
];

/** Draws, grows and mutates datasets of any size, from a format alone. */
export class DatasetGenerator {
  private readonly format: InputFormat;
  private readonly samples: FormatDataset[] = [];
  private findings: Findings | Rejected | undefined;
  /** True if nothing can be drawn, so that every dataset has to come from a sample. */
  private needsSamples = false;
  private draws = 0;
  /** How many draws each requirement has rejected. */
  private readonly rejections = new Map<string, number>();
  /** Of the datasets that were to be full, the nearest. */
  private nearest: { part: number; shortfall?: string } | undefined;
  /** In plain words, how each field of a dataset was drawn. */
  private readonly drawnAs = new WeakMap<FormatDataset, Map<string, string>>();
  /** Why a dataset is smaller than it was to be. */
  private readonly shortfalls = new WeakMap<FormatDataset, string>();

  constructor(format: InputFormat) {
    this.format = format;
  }

  /** The names of the counts. Throws Rejected if no dataset can be had. */
  counts(): Set<string> {
    return this.probed().roles.counts;
  }

  hasTotals(): boolean {
    return Boolean(unlessRejected(() => this.probed())?.totals.size);
  }

  addSamples(datasets: readonly FormatDataset[]): void {
    for (const dataset of datasets)
      if (dataset.text !== "" && dataset.text.length <= LARGEST_SAMPLE) this.samples.push(dataset);
  }

  bounds(dataset: FormatDataset): Map<string, boolean> {
    const bounds = unlessRejected(() => this.probed())?.bounds ?? [];
    return boundsReached(bounds, this.format.extremesOf(dataset), dataset.totals);
  }

  structures(dataset: FormatDataset): string[] {
    const structures = this.drawnAs.get(dataset) ?? [];
    return [...structures].map(([field, words]) => `${escaped(field)}: ${words}`);
  }

  shortfall(dataset?: FormatDataset): string | undefined {
    if (dataset) return this.shortfalls.get(dataset);
    if (this.nearest?.shortfall) return this.nearest.shortfall;
    const commonest = [...this.rejections].sort((a, b) => b[1] - a[1]).at(0);
    if (!commonest) return undefined;
    const [why, count] = commonest;
    const percent = Math.floor((100 * count) / this.draws) || "under 1";
    return `The requirement "${why}" rejected ${percent}% of the draws.`;
  }

  shapes(): Shape<FormatDataset>[] {
    return SHAPES.map(({ name, about, share, sizes, ceilings, worstCases }) => ({
      name,
      about,
      share,
      isDerived: true,
      isLarge: name === "max",
      make: (random, size, sharing = 1) => {
        const options = this.optionsFor(random, size ?? random.pick(sizes), sharing);
        options.isFull = size !== undefined || name === "max";
        options.ceiling = random.pick(ceilings);
        options.worstCases = random.pick(worstCases);
        if (name === "max" && size === undefined)
          options.density = random.pick([undefined, undefined, "sparse", "denser", "complete"]);
        if (!this.needsSamples) return this.draw(random, options);
        const sample = random.pick(this.samples);
        if (options.isFull) return this.grow(random, options, sample);
        return this.vary(random, options, sample) ?? sample;
      },
    }));
  }

  mutate(dataset: FormatDataset, random: Random): FormatDataset | undefined {
    const options = unlessRejected(() => this.optionsFor(random, Infinity, 1));
    return options && this.vary(random, { ...options, worstCases: 80 }, dataset);
  }

  private probed(): Findings {
    const random = new Random(0);
    const draw = (roles: Roles, index: number): FormatDataset | undefined => {
      const options = { ...fullOptions(roles), size: 4, isFull: false, ceiling: 2 + (index % 5) };
      return index < 25 ? this.draw(random, options) : undefined;
    };
    if (!this.findings) {
      this.findings = orRejection(() => probe(this.format, draw));
      this.draws = 0;
      this.rejections.clear();
    }
    if (this.findings instanceof Rejected) {
      if (this.samples.length === 0) throw this.findings;
      const smallest = this.samples.toSorted((a, b) => a.text.length - b.text.length).slice(0, 25);
      this.findings = probe(this.format, (_, index) => smallest.at(index));
      this.needsSamples = true;
    }
    return this.findings;
  }

  private optionsFor(random: Random, size: number, sharing: number): DrawOptions {
    const { roles, totals } = this.probed();
    const options = { ...fullOptions(roles), size };
    if (totals.size === 0) return options;
    options.sharing = sharing;
    // Counts that no total limits must leave room for the other datasets too.
    if (sharing > 1) options.size = Math.min(size, Math.ceil(ROOM / sharing));
    const { caps } = options;
    for (const [total, max] of totals)
      for (const name of roles.terms.get(total) ?? [])
        caps.set(name, Math.min(caps.get(name) ?? Infinity, Math.floor(max / sharing)));
    if (caps.size > 1 && random.chance(50)) options.favoured = random.pick([...caps.keys()]);
    return options;
  }

  /** One try at a dataset. */
  private write(writer: RandomWriter): FormatDataset | Rejected {
    const result = orRejection(() => this.format.write(writer));
    if (!(result instanceof Rejected)) this.drawnAs.set(result, writer.structures);
    return result;
  }

  /** A dataset that need not be full strays further from the options the more draws are rejected. */
  private draw(random: Random, wanted: DrawOptions): FormatDataset {
    const options = { ...wanted };
    const reasons = new Map<string, { error: Rejected; count: number }>();
    for (let tries = 0, work = 0; tries < DRAWING.tries && work < DRAWING.work;) {
      const writer = new RandomWriter(random, options);
      const result = this.write(writer);
      if (result === DRAW_AGAIN) continue;
      this.draws++;
      if (!(result instanceof Rejected)) {
        if (options.isFull) this.nearest = { part: 1 };
        return result;
      }
      tries++;
      work += writer.work + WORK_OF_A_TRY;
      const reason = result.message.replace(/\d+/g, "");
      reasons.set(reason, { error: result, count: (reasons.get(reason)?.count ?? 0) + 1 });
      const why = result.requirement;
      if (why !== undefined) this.rejections.set(why, (this.rejections.get(why) ?? 0) + 1);

      // A requirement may rule out every structure.
      if (tries >= 4) options.worstCases = random.pick([wanted.worstCases, 0]);
      if (result.message === TOO_LARGE || (!options.isFull && writer.work > 1000))
        options.size = Math.floor(Math.min(options.size, ROOM) * 0.6);
      else if (
        options.isFull &&
        (tries >= DRAWING_FULL.tries || work * options.sharing > DRAWING_FULL.work)
      )
        return this.grow(random, options, this.anyBase(random, options));
      if (options.isFull) continue;
      if (tries >= 40 && tries % 2 === 0)
        options.ceiling = random.pick([wanted.ceiling, 30, 1000, Infinity]);
      if (tries >= 100) options.size = anyMagnitude(random, Math.min(tries, 1000));
    }
    const [{ error }] = [...reasons.values()].sort((a, b) => b.count - a.count);
    const advice = "If such input exists but is hard to hit at random, build it in shapes.";
    // The commonest reason itself is thrown, since its stack leads to the line in the problem file.
    error.message = `no dataset could be drawn: ${error.message}. ${advice}`;
    throw error;
  }

  /** A valid dataset to grow a full one from. */
  private anyBase(random: Random, options: DrawOptions): FormatDataset {
    // A sample may be larger than a size that was asked for, or than a share of a total.
    if (this.samples.length > 0 && options.size === Infinity && random.chance(50))
      return random.pick(this.samples);
    const size = Math.min(options.size, random.pick([10, 30, 100]));
    return this.draw(random, { ...options, size, isFull: false });
  }

  /** Raises the counts of a valid dataset step by step, in longer steps while they stay valid. */
  private grow(random: Random, options: DrawOptions, base: FormatDataset): FormatDataset {
    let dataset = base;
    let tree = this.format.treeOf(base);
    let shortCount: MutatingWriter["shortCount"];
    let rejection: Rejected | undefined;
    // The first step changes nothing, and finds out which count is short.
    let step = { factor: 1, growth: GROWTHS[0], only: undefined as string | undefined };
    for (
      let tries = 0, work = 0;
      tries < GROWING.tries && work * options.sharing < GROWING.work;
      tries++
    ) {
      const { factor, growth, only } = step;
      const raise = (name: string, old: number, isCount: boolean): number =>
        isCount && (only ?? name) === name ? Math.ceil(Math.max(old, 0.5) * factor) : old;
      const writer = new MutatingWriter(random, options, tree, { raise, growth });
      const result = this.write(writer);
      work += writer.work + WORK_OF_A_TRY;
      if (result instanceof Rejected || (tries > 0 && result.text === dataset.text)) {
        if (result instanceof Rejected && result !== DRAW_AGAIN) rejection = result;
        const counts = [...options.roles.counts];
        step = {
          factor: random.pick([2, 2, 2, 1.25, 1.02]),
          growth: random.pick(GROWTHS),
          only: counts.length > 1 && random.chance(50) ? random.pick(counts) : undefined,
        };
        continue;
      }
      dataset = result;
      shortCount = writer.shortCount;
      if (!shortCount) break;
      tree = this.format.treeOf(dataset);
      step.factor = 2 * Math.ceil(factor);
    }

    let part = 1;
    if (shortCount && rejection) {
      const { name, value, full } = shortCount;
      const why = rejection.requirement;
      const cause = why === undefined ? `That ${rejection.message}` : `The requirement "${why}"`;
      const what = options.roles.counts.has(name)
        ? name
        : `the length of ${name === LIST ? "a list" : name}`;
      part = value / full;
      this.shortfalls.set(
        dataset,
        `${cause} kept large draws small: ${escaped(what)} reached ${grouped(value)} of ${grouped(full)}.`,
      );
    }
    if (part > (this.nearest?.part ?? -1))
      this.nearest = { part, shortfall: this.shortfalls.get(dataset) };
    return dataset;
  }

  private vary(
    random: Random,
    options: DrawOptions,
    base: FormatDataset,
  ): FormatDataset | undefined {
    const tree = this.format.treeOf(base);
    const fields = [...this.format.extremesOf(base).keys()];
    for (const part of partsIn(tree))
      if (part.kind === "word" && !fields.includes(part.name)) fields.push(part.name);
    if (fields.length === 0) return undefined;
    for (let tries = 0, work = 0; tries < MUTATING.tries && work < MUTATING.work; tries++) {
      const mutation = anyMutation(random, random.pick(fields), options.roles);
      const writer = new MutatingWriter(random, options, tree, mutation);
      const result = this.write(writer);
      if (!(result instanceof Rejected) && result.text !== base.text) return result;
      work += writer.work;
    }
    return undefined;
  }
}

function anyMutation(random: Random, field: string, { counts }: Roles): Mutation {
  const growth = random.pick(GROWTHS);
  const factor = random.pick([2, 10, Infinity, Infinity]);
  const kind = counts.has(field)
    ? pickWeighted(random, { push: 1, grow: 1 })
    : pickWeighted(random, { redraw: 5, push: 1, grow: 1, repeat: 1, sort: 1 });
  switch (kind) {
    case "push":
      return { growth, raise: (name, old) => (name === field ? Infinity : old) };
    case "grow":
      return { growth, raise: (_, old, isCount) => (isCount ? Math.max(old, 1) * factor : old) };
    case "redraw":
      return { growth, field };
    case "repeat":
      return { growth, field, rearrangement: repeatStretch };
    case "sort":
      return { growth, field, rearrangement: sortStretch(field) };
  }
}

function orRejection<T>(make: () => T): T | Rejected {
  try {
    return make();
  } catch (error) {
    if (error instanceof Rejected) return error;
    throw error;
  }
}
