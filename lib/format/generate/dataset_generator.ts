import { maxBy } from "../../machine/collections.ts";
import type { Shape } from "../../machine/problem.ts";
import { Random } from "../../machine/random.ts";
import { escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import { DrawAgain, Rejected } from "../errors.ts";
import { clamped } from "../fields.ts";
import {
  type FormatDataset,
  type InputFormat,
  keepsShare,
  orRejection,
  unlessRejected,
} from "../input_format.ts";
import { Replayer } from "../shrink/replayer.ts";
import { ROOM, type Writer } from "../writer.ts";
import { DERIVED_SHAPES } from "./derived_shapes.ts";
import { boundsReached } from "./describe.ts";
import { growing, type Growth, GROWTHS, redrawing, type Short, shortIn } from "./mutations.ts";
import { probe, type Roles } from "./probe.ts";
import { type DrawOptions, fullOptions, RandomWriter } from "./random_writer.ts";
import { anyMagnitude } from "./structures.ts";

/**
 * How much work each way of getting a dataset may take before it gives up. Work is counted in
 * numbers and characters written, not in time, so that a seed gives the same dataset on any machine.
 */
const BUDGET = {
  probe: 20_000_000,
  any: 3_000_000,
  full: 900_000,
  rehearsal: 300_000,
  growth: 1_000_000,
  someGrowth: 60_000,
  fallback: 150_000,
};
/** Every try also counts as this much work, which limits the number of tries at a small dataset. */
const WORK_OF_A_TRY = 3000;
/** A try that writes more than this is costly, since a requirement may take quadratic time on it. */
const COSTLY = 1000;
/** A full draw, or growth, gives up after this many costly tries in a row were rejected. */
const MOST_COSTLY_REJECTIONS = { full: 16, growth: 40 };
/**
 * From this try on, a draw may have larger numbers than were asked for, in case a requirement needs
 * them.
 */
const LATE_TRY = 40;
/** A rehearsal is a draw of this size, which looks for structures that meet the requirements. */
const REHEARSAL_SIZE = 40;
/** A shape that keeps falling short gets as little as this share of its size, and of its budgets. */
const LEAST_EFFORT = { size: 1 / 64, budget: 1 / 8 };
/** How many samples are kept from one input, and the most bytes that a sample may have. */
const SAMPLES = { each: 10, bytes: 1_000_000 };

const DENSITIES = [undefined, undefined, "sparse", "denser", "complete"] as const;

interface Drawn {
  dataset: FormatDataset;
  tries: number;
  /** The size that was asked for in the end. Rejections may have lowered it. */
  size: number;
}

/** The dataset that a shape gives. It has fallen short if requirements kept it far below its size. */
interface Made {
  dataset: FormatDataset;
  hasFallenShort: boolean;
}

/**
 * The options for a later try. The more tries were rejected, the more they may differ from those
 * wanted.
 */
function relaxed(options: DrawOptions, tries: number, random: Random): DrawOptions {
  if (tries < 4) return options;
  // A requirement such as "n is odd" may rule out the bound itself, so later tries get some slack.
  if (options.isFull)
    return { ...options, worstCases: random.pick([0, 100, 100]), slack: tries < 10 ? 0 : 9 };
  return {
    ...options,
    worstCases: random.pick([options.worstCases, 0]),
    ceiling:
      tries < LATE_TRY ? options.ceiling : random.pick([options.ceiling, 30, 1000, Infinity]),
    size:
      tries < 100 || tries % 2 === 1 ? options.size : anyMagnitude(random, Math.min(tries, 1000)),
  };
}

/** Draws, grows and mutates datasets of any size, from a format alone. */
export class DatasetGenerator {
  private readonly format: InputFormat;
  /** Valid datasets that the user has given, from the shortest. */
  private readonly samples: FormatDataset[] = [];
  /** The tiny datasets from which the roles were learnt. */
  private readonly probes: FormatDataset[] = [];
  private probed: Roles | Rejected | undefined;
  /** True if nothing can be drawn, so that every dataset has to come from a sample. */
  private needsSamples = false;
  /** The work of all tries so far. */
  private work = 0;
  private draws = 0;
  /** How many draws each requirement has rejected. */
  private readonly rejections = new Map<string, number>();
  /** For a dataset that is smaller than was asked for, a sentence that says why. */
  private readonly shortfalls = new WeakMap<FormatDataset, string>();
  /** The longest dataset that `fullDataset` has made. */
  private longest: FormatDataset = { text: "" };

  constructor(format: InputFormat) {
    this.format = format;
  }

  /** What the format's fields are for. Throws Rejected if there is no valid dataset to tell from. */
  roles(): Roles {
    if (!this.probed) {
      const random = new Random(0);
      // An earlier attempt may have been stopped by the time limit.
      this.probes.length = 0;
      const end = this.work + BUDGET.probe;
      const next = (roles: Roles): FormatDataset | undefined =>
        this.work < end ? this.drawProbe(random, roles) : undefined;
      this.probed = orRejection(() => probe(this.format, next));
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

  /** One more tiny dataset for `probe`. It is an error only if not even the first can be drawn. */
  private drawProbe(random: Random, roles: Roles): FormatDataset | undefined {
    const options = { ...fullOptions(roles), size: 4, ceiling: 2 + (this.probes.length % 5) };
    const drawn = this.drawUpTo(random, options, BUDGET.probe);
    if (!(drawn instanceof Rejected)) {
      this.probes.push(drawn.dataset);
      return drawn.dataset;
    }
    if (this.probes.length > 0) return undefined;
    const advice = "If such input exists but is hard to hit at random, build it in shapes.";
    // The rejection itself is thrown, since its stack leads to the line in the problem file.
    drawn.message = `no dataset could be drawn: ${drawn.message}. ${advice}`;
    throw drawn;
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
    return DERIVED_SHAPES.map(({ shape, sizes, ceilings, worstCases }) => {
      // A shape's effort drops when it falls short and recovers when it does not. So a shape that
      // a requirement keeps defeating soon takes little time from the others.
      let effort = 1;
      const make = (random: Random, size?: number, datasets = 1): FormatDataset => {
        const options = {
          ...this.optionsFor(random, size ?? random.pick(sizes), datasets),
          ceiling: random.pick(ceilings),
          worstCases: random.pick(worstCases),
        };
        let made: Made;
        // A size that the user asked for always gets the whole effort.
        if (size !== undefined) return this.fullDataset(random, options, 1).dataset;
        if (!shape.isLarge) made = this.anyDataset(random, options, effort);
        else {
          const density = random.pick(DENSITIES);
          const hasHugeItem = random.chance(30);
          made = this.fullDataset(random, { ...options, density, hasHugeItem }, effort);
        }
        const least = shape.isLarge ? LEAST_EFFORT.budget : LEAST_EFFORT.size;
        effort = clamped(made.hasFallenShort ? effort / 4 : effort * 2, least, 1);
        return made.dataset;
      };
      return { ...shape, isDerived: true, make };
    });
  }

  /** A valid dataset that is no smaller: one field is drawn again, or some counts grow. */
  mutate(dataset: FormatDataset, random: Random): FormatDataset | undefined {
    const options = unlessRejected(() => this.optionsFor(random, Infinity, 1));
    return options && this.mutated(random, options, dataset, BUDGET.growth);
  }

  private mutated(
    random: Random,
    options: DrawOptions,
    dataset: FormatDataset,
    budget: number,
  ): FormatDataset | undefined {
    const tree = this.format.treeOf(dataset);
    const short = shortIn(tree, options);
    for (const tries of this.tries(budget)) {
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
  private anyDataset(random: Random, options: DrawOptions, effort: number): Made {
    const budget = Math.max(effort, LEAST_EFFORT.budget) * BUDGET.any;
    const size = Math.max(Math.min(options.size, 10), Math.floor(options.size * effort));
    const drawn = this.drawAny(random, { ...options, size }, budget);
    if (!drawn) {
      const known = this.knownDataset(random);
      const varied = this.mutated(random, { ...options, size }, known, BUDGET.fallback);
      return { dataset: varied ?? known, hasFallenShort: !this.needsSamples };
    }
    const hasFallenShort = drawn.size < size / 4;
    // A dataset that meets a strict requirement by chance is mostly small, so half of them are grown.
    if (drawn.tries < 5 || options.size <= 10 || random.chance(50))
      return { dataset: drawn.dataset, hasFallenShort };
    const grownSize = random.int(size >> 2, size);
    const dataset = this.grow(
      random,
      { ...options, size: grownSize },
      drawn.dataset,
      BUDGET.someGrowth,
    );
    return { dataset, hasFallenShort };
  }

  /** A dataset whose counts are as near to the size as they can be got: drawn, or else grown. */
  private fullDataset(random: Random, options: DrawOptions, effort: number): Made {
    // Growing gives other datasets than drawing does, so some draws give way to it early.
    const givesWayEarly = random.chance(30);
    const budget = effort * BUDGET.full;
    let dataset = this.drawFull(random, options, givesWayEarly ? budget / 6 : budget, effort);
    if (!dataset) {
      // A sample may be larger than a size that was asked for, or than a share of a total.
      const takesSample = this.samples.length > 0 && options.size === Infinity && random.chance(50);
      const size = Math.min(options.size, random.pick([10, 30, 100]));
      const base = takesSample
        ? random.pick(this.samples)
        : (this.drawAny(random, { ...options, size }, effort * BUDGET.any)?.dataset ??
          this.knownDataset(random));
      const grown = this.grow(random, options, base, effort * BUDGET.growth);
      const drawsAgain = this.shortfalls.has(grown) && (givesWayEarly || effort === 1);
      dataset = (drawsAgain && this.drawFull(random, options, budget, effort)) || grown;
    }
    if (dataset.text.length > this.longest.text.length) this.longest = dataset;
    return { dataset, hasFallenShort: this.shortfalls.has(dataset) };
  }

  /** A valid dataset to settle for when a draw fails: mostly one of the shortest. */
  private knownDataset(random: Random): FormatDataset {
    const takesSample = this.needsSamples || (this.samples.length > 0 && random.chance(50));
    if (!takesSample) return random.pick(this.probes);
    return this.samples[anyMagnitude(random, this.samples.length - 1)];
  }

  private drawAny(random: Random, options: DrawOptions, budget: number): Drawn | undefined {
    if (this.needsSamples) return undefined;
    const drawn = this.drawUpTo(random, options, budget);
    return drawn instanceof Rejected ? undefined : drawn;
  }

  /**
   * Draws counts up to the size, which rejections lower, until the format takes a dataset.
   * If it takes none, the result is the commonest reason why.
   */
  private drawUpTo(random: Random, wanted: DrawOptions, budget: number): Drawn | Rejected {
    let options = { ...wanted, isFull: false };
    let usualWork = 0;
    const reasons = new Map<string, { error: Rejected; count: number }>();
    for (const tries of this.tries(budget)) {
      // A late try may stray to larger numbers, so its room keeps it from getting much costlier.
      const isLate = tries >= LATE_TRY;
      const room = isLate ? 2 * usualWork + 5 * tries : ROOM;
      const { writer, result, settled } = this.drawOnce(
        random,
        relaxed({ ...options, room }, tries, random),
      );
      if (!(result instanceof Rejected)) return { dataset: result, tries, size: options.size };
      const reason = result.requirement ?? result.kind;
      reasons.set(reason, { error: result, count: (reasons.get(reason)?.count ?? 0) + 1 });
      if (isLate) continue;
      usualWork = tries < 10 ? writer.work : Math.max(usualWork, writer.work);
      options = { ...options, ...settled };
      if (writer.work > (tries < 10 ? COSTLY : COSTLY / 10))
        options = { ...options, size: Math.floor(Math.min(options.size, writer.largestCount) / 2) };
    }
    // That our own limit on room was hit says nothing of what is hard about the format.
    if (reasons.size > 1) reasons.delete("too large");
    return [...reasons.values()].sort((a, b) => b.count - a.count)[0].error;
  }

  /** Draws every count at the size. After a costly rejection, a rehearsal chooses the structures. */
  private drawFull(
    random: Random,
    wanted: DrawOptions,
    budget: number,
    effort: number,
  ): FormatDataset | undefined {
    const mayRehearse = wanted.size > REHEARSAL_SIZE;
    let options = wanted;
    let costly = 0;
    // A shape that has been falling short spends no costly try on structures picked blindly.
    if (mayRehearse && effort < 1) {
      options = { ...options, structures: this.rehearse(random, options, effort) };
      if (!options.structures) return undefined;
    }
    for (const tries of this.tries(budget)) {
      const { writer, result, settled } = this.drawOnce(random, relaxed(options, tries, random));
      if (!(result instanceof Rejected)) return result;
      options = { ...options, ...settled };
      if (writer.work <= COSTLY) continue;
      if (++costly >= effort * MOST_COSTLY_REJECTIONS.full) break;
      if (mayRehearse) options = { ...options, structures: this.rehearse(random, options, effort) };
    }
    return undefined;
  }

  /** The structures of a small full draw that met the requirements, if one did. */
  private rehearse(random: Random, wanted: DrawOptions, effort: number): DrawOptions["structures"] {
    let options: DrawOptions = {
      ...wanted,
      size: REHEARSAL_SIZE,
      structures: undefined,
      density: undefined,
    };
    for (const tries of this.tries(Math.max(effort, 0.5) * BUDGET.rehearsal)) {
      const { writer, result, settled } = this.drawOnce(random, relaxed(options, tries, random));
      if (!(result instanceof Rejected)) return writer.structures;
      options = { ...options, ...settled };
    }
    return undefined;
  }

  /**
   * One try, which starts again whenever the writer lowers a cap or the size. `settled` holds those
   * changes.
   */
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
    let costly = 0;
    for (const tries of this.tries(budget)) {
      if (short.length === 0 || costly >= MOST_COSTLY_REJECTIONS.growth) break;
      // Every second new step raises only one field, since a requirement may hold another one down.
      const only = tries % 2 === 0 ? random.pick(short).token.name : undefined;
      step ??= { factor: random.pick([2, 2, 2, 1.25, 1.02]), growth: random.pick(GROWTHS), only };
      const raised = short.filter(({ token }) => (step?.only ?? token.name) === token.name);
      const replayer = new Replayer(tree, growing(random, raised, step.factor, step.growth));
      const result = this.write(replayer, options);
      if (result instanceof Rejected) rejection = result;
      if (
        result instanceof Rejected ||
        result.text === dataset.text ||
        !keepsShare(result, options.datasets)
      ) {
        if (replayer.work > COSTLY) costly++;
        step = undefined;
        continue;
      }
      costly = 0;
      dataset = result;
      tree = this.format.treeOf(dataset);
      short = shortIn(tree, options);
      // A step that worked is repeated with a larger factor. While the dataset is small, a new kind of
      // step is often picked instead, which makes the result less regular.
      const goesOn = dataset.text.length > COSTLY || random.chance(50);
      step = goesOn ? { ...step, factor: 2 * Math.ceil(step.factor) } : undefined;
    }
    const shortest = short.find(({ size, full }) => size < 0.9 * full);
    if (shortest && rejection) this.shortfalls.set(dataset, describeShortfall(shortest, rejection));
    return dataset;
  }

  /** Counts tries from 1 until the budget is spent. There is always at least one. */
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
