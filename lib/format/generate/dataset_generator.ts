import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import { Rejected } from "../errors.ts";
import {
  type FormatDataset,
  type InputFormat,
  orRejection,
  unlessRejected,
} from "../input_format.ts";
import { LIST } from "../read/parse_tree.ts";
import { boundsReached } from "./bounds.ts";
import { anyMagnitude } from "./distributions.ts";
import { MutatingWriter, type ShortCount } from "./mutating_writer.ts";
import { anyGrowth, mutationsOf, UNCHANGED } from "./mutations.ts";
import { type Findings, probe } from "./probe.ts";
import {
  DRAW_AGAIN,
  type DrawOptions,
  fullOptions,
  RandomWriter,
  type Roles,
  ROOM,
  TOO_LARGE,
} from "./random_writer.ts";

/** The work that each way of getting a dataset may take, in numbers and characters written. */
const BUDGET = {
  any: 10_000_000,
  full: 600_000,
  rehearsal: 300_000,
  growth: 1_500_000,
  someGrowth: 60_000,
  mutation: 1_000_000,
};
/** What a try counts for besides. This limits the tries at a small dataset. */
const WORK_OF_A_TRY = 3000;
/** A draw that is rejected within so many numbers is rejected for those, and not for its lists. */
const HEADER = 10;
/** How many samples are kept from one input, and the longest. */
const SAMPLES = { each: 10, bytes: 1_000_000 };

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
  /** In plain words, how each field of a dataset was drawn. */
  private readonly drawnAs = new WeakMap<FormatDataset, Map<string, string>>();
  /** Why a dataset is smaller than it was to be. */
  private readonly shortfalls = new WeakMap<FormatDataset, string>();
  /** The longest of the datasets that were to be full. */
  private longest: FormatDataset = { text: "" };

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
    const usable = datasets.filter(({ text }) => text !== "" && text.length <= SAMPLES.bytes);
    this.samples.push(...usable.slice(0, SAMPLES.each));
    this.samples.sort((a, b) => a.text.length - b.text.length);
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
    const shortfall = this.shortfalls.get(dataset ?? this.longest);
    if (dataset || shortfall) return shortfall;
    const [why, count] = [...this.rejections].sort((a, b) => b[1] - a[1]).at(0) ?? ["", 0];
    const percent = Math.floor((100 * count) / this.draws);
    return percent >= 10
      ? `The requirement "${why}" rejected ${percent}% of the draws.`
      : undefined;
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
        options.ceiling = random.pick(ceilings);
        options.worstCases = random.pick(worstCases);
        if (size === undefined && name !== "max") return this.anyDataset(random, options);
        if (size === undefined) {
          options.density = random.pick([undefined, undefined, "sparse", "denser", "complete"]);
          options.hasHugeItem = random.chance(30);
        }
        const dataset = this.fullDataset(random, options);
        if (dataset.text.length > this.longest.text.length) this.longest = dataset;
        return dataset;
      },
    }));
  }

  mutate(dataset: FormatDataset, random: Random, sharing = 1): FormatDataset | undefined {
    const options = unlessRejected(() => this.optionsFor(random, Infinity, sharing));
    if (!options) return undefined;
    options.worstCases = 80;
    const tree = this.format.treeOf(dataset);
    const mutations = mutationsOf(random, tree, options.roles.counts);
    for (let spent = 0; spent < BUDGET.mutation && mutations.length > 0;) {
      const writer = new MutatingWriter(random, options, tree, random.pick(mutations));
      const result = this.write(writer);
      if (!(result instanceof Rejected) && result.text !== dataset.text) return result;
      spent += writer.work + WORK_OF_A_TRY;
    }
    return undefined;
  }

  private probed(): Findings {
    if (!this.findings) {
      const random = new Random(0);
      const drawTiny = (roles: Roles, index: number): FormatDataset =>
        this.drawAny(random, { ...fullOptions(roles), size: 4, ceiling: 2 + (index % 5) }).dataset;
      this.findings = orRejection(() => probe(this.format, drawTiny));
      this.draws = 0;
      this.rejections.clear();
    }
    if (this.findings instanceof Rejected) {
      if (this.samples.length === 0) throw this.findings;
      this.findings = probe(this.format, (_, index) => this.samples.at(index));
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

  /** A dataset whose counts are anywhere up to the size. */
  private anyDataset(random: Random, options: DrawOptions): FormatDataset {
    if (this.needsSamples) {
      const sample = this.samples[anyMagnitude(random, this.samples.length - 1)];
      return this.mutate(sample, random, options.sharing) ?? sample;
    }
    const { dataset, tries } = this.drawAny(random, options);
    // What meets a strict requirement by chance is mostly far below the size.
    if (tries < 5 || options.size <= 10 || random.chance(50)) return dataset;
    const size = random.int(options.size >> 2, options.size);
    return this.grow(random, { ...options, size }, dataset, BUDGET.someGrowth).dataset;
  }

  /** A dataset whose counts are all as near to the size as they can be got. */
  private fullDataset(random: Random, options: DrawOptions): FormatDataset {
    // Otherwise "exactly k colours" would leave only the k that are easy to hit.
    options.lone = new Map();
    // Growing gives other datasets than drawing does, so at times it has an early turn.
    const drawn = this.drawFull(random, options, random.chance(30) ? BUDGET.full / 6 : BUDGET.full);
    if (drawn) return drawn;
    // A sample may be larger than a size that was asked for, or than a share of a total.
    const takesSample = this.samples.length > 0 && options.size === Infinity && random.chance(50);
    const size = Math.min(options.size, random.pick([10, 30, 100]));
    const base =
      takesSample || this.needsSamples
        ? random.pick(this.samples)
        : this.drawAny(random, { ...options, size }).dataset;
    const { dataset, shortfall } = this.grow(random, options, base, BUDGET.growth);
    if (!shortfall) return dataset;
    this.shortfalls.set(dataset, shortfall);
    return this.drawFull(random, options, BUDGET.full) ?? dataset;
  }

  /** Strays further from the options the more draws are rejected. */
  private drawAny(random: Random, wanted: DrawOptions): { dataset: FormatDataset; tries: number } {
    const options = { ...wanted, isFull: false };
    const reasons = new Map<string, { error: Rejected; count: number }>();
    for (let tries = 1, spent = 0; spent < BUDGET.any; tries++) {
      const { writer, result } = this.draw(random, options);
      if (!(result instanceof Rejected)) return { dataset: result, tries };
      spent += writer.work + WORK_OF_A_TRY;
      const reason = result.message.replace(/\d+/g, "");
      reasons.set(reason, { error: result, count: (reasons.get(reason)?.count ?? 0) + 1 });

      if (result.message === TOO_LARGE || writer.work > 1000) lowerSize(options);
      if (tries >= 4) options.worstCases = random.pick([wanted.worstCases, 0]);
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

  private drawFull(
    random: Random,
    options: DrawOptions,
    budget: number,
  ): FormatDataset | undefined {
    let model: RandomWriter | undefined;
    for (let tries = 1, spent = 0; spent < budget; tries++) {
      const { writer, result } = this.draw(random, options, model);
      if (!(result instanceof Rejected)) return result;
      if (result.message === TOO_LARGE && options.size > 0) {
        lowerSize(options);
        continue;
      }
      spent += writer.work * options.sharing + WORK_OF_A_TRY;
      // "n is odd" may rule out the bound itself.
      if (writer.work < HEADER && tries >= 10) options.slack = 9;
      if (writer.work > 1000 && spent < budget) model = this.rehearse(random, options);
      else options.worstCases = random.pick([0, 100, 100]);
    }
    return undefined;
  }

  /** Finds distributions that meet the requirements at a size where tries cost little. */
  private rehearse(random: Random, options: DrawOptions): RandomWriter | undefined {
    const size = Math.min(options.size, 40);
    for (let spent = 0; spent < BUDGET.rehearsal / options.sharing;) {
      const worstCases = random.pick([0, 100, 100]);
      const { writer, result } = this.draw(random, {
        ...options,
        size,
        worstCases,
        density: undefined,
      });
      if (!(result instanceof Rejected)) return writer;
      spent += writer.work + WORK_OF_A_TRY / options.sharing;
    }
    return undefined;
  }

  /** Raises the counts of a valid dataset step by step, in longer steps while it stays valid. */
  private grow(
    random: Random,
    options: DrawOptions,
    base: FormatDataset,
    budget: number,
  ): { dataset: FormatDataset; shortfall?: string } {
    let dataset = base;
    let tree = this.format.treeOf(base);
    let short: ShortCount | undefined;
    let rejection: Rejected | undefined;
    // The first step only finds out which count is short.
    let step = UNCHANGED;
    for (let spent = 0; spent < budget;) {
      const writer = new MutatingWriter(random, options, tree, step);
      const result = this.write(writer);
      spent += writer.work * options.sharing + WORK_OF_A_TRY;
      const isStep =
        !(result instanceof Rejected) && (step === UNCHANGED || result.text !== dataset.text);
      if (isStep) {
        dataset = result;
        short = writer.shortCount;
        if (!short) break;
        tree = this.format.treeOf(dataset);
      } else if (result instanceof Rejected && result !== DRAW_AGAIN) rejection = result;
      // While steps cost little, mixing them makes the dataset less regular.
      const goesOn = isStep && step !== UNCHANGED && (writer.work > 1000 || random.chance(50));
      step = goesOn
        ? { ...step, factor: 2 * Math.ceil(step.factor) }
        : anyGrowth(random, options.roles.counts);
    }
    if (!short || !rejection || short.value >= 0.9 * short.full) return { dataset };
    return { dataset, shortfall: describeShortfall(short, rejection, options.roles) };
  }

  /** One draw, begun again as often as the writer lowers its caps. */
  private draw(
    random: Random,
    options: DrawOptions,
    model?: RandomWriter,
  ): { writer: RandomWriter; result: FormatDataset | Rejected } {
    for (;;) {
      const writer = new RandomWriter(random, options, model);
      const result = this.write(writer);
      if (result === DRAW_AGAIN) continue;
      this.draws++;
      if (result instanceof Rejected) {
        const why = result.requirement;
        if (why !== undefined) this.rejections.set(why, (this.rejections.get(why) ?? 0) + 1);
        if (writer.work < HEADER || random.chance(3)) options.lone?.clear();
      } else this.drawnAs.set(result, writer.structures);
      return { writer, result };
    }
  }

  private write(writer: RandomWriter): FormatDataset | Rejected {
    return orRejection(() => this.format.write(writer));
  }
}

function lowerSize(options: DrawOptions): void {
  options.size = Math.floor(Math.min(options.size, ROOM) * 0.6);
}

function describeShortfall(
  { name, value, full }: ShortCount,
  { requirement, message }: Rejected,
  { counts }: Roles,
): string {
  const what = counts.has(name) ? name : `the length of ${name === LIST ? "a list" : name}`;
  const reached = `${escaped(what)} reached ${grouped(value)} of ${grouped(full)}`;
  return requirement === undefined
    ? `Large draws stayed small, since ${message}: ${reached}.`
    : `The requirement "${requirement}" kept large draws small: ${reached}.`;
}
