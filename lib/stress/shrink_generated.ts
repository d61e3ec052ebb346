// Shrinks what a generator has printed: by its random choices, and by lowering its constants.
import { pMapIterable } from "p-map";
import { times } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import { Random } from "../machine/random.ts";
import { CannotRun } from "../programs/command_line.ts";
import { ChoiceShrinker, isSmaller, MOST_CHOICES, tokenCount } from "./choice_passes.ts";
import { type Choices, type InputGenerator, type Printed, seedFor } from "./generator.ts";
import type { Constant, LoweredValues } from "./generator_constants.ts";
import type { Goal, Shrinking } from "./input_source.ts";
import type { StartedGenerator } from "./start_generator.ts";

/** The values that are tried for a constant, in order. */
const VALUES = [2, 3, 5, 10, 30, 100, 300, 1000, 10_000];
/** Only a number of tests is lowered to 1, since many statements need a size of at least 2. */
const COUNTS_TESTS = /^(t|tt|tc|q|.*(test|case|quer).*)$/i;
/** A constant of up to this value is then lowered one by one. */
const MOST_STEPPED = 30;
/** The most of the remaining time that goes to the first passes, to lowering, and to searching one copy. */
const SHARE = { length: 0.25, lowering: 0.7, copy: 0.06 };
/** How many inputs a copy is searched with: made from the best failure's choices, and from seeds. */
const TRIES = { spliced: 60, seeds: 300 };
/** An input of so few tokens is not worth a build. */
const FEW_TOKENS = 4;

/** A failing input, and the generator or the copy of it that printed it. */
export interface GeneratedFailure {
  generator: InputGenerator;
  values: LoweredValues;
  printed: Printed;
}

function leastValueOf({ name }: Constant): number {
  return COUNTS_TESTS.test(name ?? "") ? 1 : 2;
}

/**
 * Choices to try on a copy that takes only `length` of them. The first lists are the failing choices
 * with one stretch cut out, so that the part which fails may survive. The rest are random low
 * numbers, which often give equal values.
 */
function splicedChoices(choices: Choices, length: number): Choices[] {
  if (choices.length === 1 || length > MOST_CHOICES) return [];
  const spare = Math.max(0, choices.length - length);
  const spliced = times(Math.min(length, TRIES.spliced), (at) =>
    choices.toSpliced(length - at, spare),
  );
  const random = new Random(length);
  const low = times(TRIES.spliced, (tries) => [
    choices[0],
    ...times(length, () => BigInt(random.int(0, 2 + (tries % 5)))),
  ]);
  return [...spliced, ...low];
}

class GeneratorShrinker {
  best: GeneratedFailure;
  private readonly started: StartedGenerator;
  private readonly goal: Goal;
  /** How long the generator is given. Choices or constants that it has never met may make it hang. */
  private readonly seconds: number;
  private loweringEnds = Infinity;

  constructor(started: StartedGenerator, start: GeneratedFailure, goal: Goal, seconds: number) {
    this.started = started;
    this.best = start;
    this.goal = goal;
    this.seconds = seconds;
  }

  async shrinkChoices(which: "length" | "all"): Promise<void> {
    const { generator, printed } = this.best;
    const until = which === "length" ? this.afterShare(SHARE.length) : Infinity;
    const goal = { ...this.goal, isOver: () => this.goal.isOver() || performance.now() > until };
    const shrinker = new ChoiceShrinker(generator, goal, this.seconds);
    this.best = { ...this.best, printed: await shrinker.shrink(printed, which) };
  }

  /** Lowers all counts together first, since m may have to stay below n. Then it lowers each alone. */
  async lowerConstants(bytes: number): Promise<void> {
    this.loweringEnds = this.afterShare(SHARE.lowering);
    const { constants } = this.started;
    const named = constants.filter(({ kind }) => kind === "named" || kind === "argument");
    // A constant that is more than the input's length is a range of values, and no count.
    const isCount = (constant: Constant): boolean => this.valueOf(constant) <= bytes;
    const counts = named.filter(isCount);
    const loopBounds = constants.filter((each) => each.kind === "loop" && isCount(each));

    await this.lowerTogether(counts);
    for (const each of [...(counts.length > 1 ? counts : []), ...loopBounds])
      await this.lowerTogether([each]);
    for (const each of [...counts, ...loopBounds]) await this.lowerOneByOne(each);
    // The ranges come last. A bug that takes two equal values may need them to be low.
    if (named.length > counts.length) await this.lowerTogether(named);
  }

  private async lowerTogether(group: Constant[]): Promise<void> {
    const isTestCount = group.length === 1 && leastValueOf(group[0]) === 1;
    for (const value of isTestCount ? [1, ...VALUES] : VALUES) {
      const above = group.filter((constant) => this.valueOf(constant) > value);
      if (above.length === 0 || (await this.tryValue(above, value)) !== "passes") return;
    }
  }

  /** A search seldom finds a rare bug again. Lowering a count by 1 keeps most of the failing input. */
  private async lowerOneByOne(constant: Constant): Promise<void> {
    for (
      let value = this.valueOf(constant);
      value <= MOST_STEPPED && value > leastValueOf(constant);
    )
      if ((await this.tryValue([constant], --value)) !== "fails") return;
  }

  private valueOf(constant: Constant): number {
    return this.best.values.get(constant) ?? constant.value;
  }

  /** The time at which this share of what is left will have passed. */
  private afterShare(share: number): number {
    const now = performance.now();
    return now + share * (this.goal.deadline - now);
  }

  private isDone(): boolean {
    const isSmallEnough = tokenCount(this.best.printed) <= FEW_TOKENS;
    return isSmallEnough || this.goal.isOver() || performance.now() > this.loweringEnds;
  }

  /** Searches a copy with this value, and keeps its failure if that can be made smaller than the best. */
  private async tryValue(
    constants: Constant[],
    value: number,
  ): Promise<"fails" | "passes" | "useless"> {
    if (this.isDone()) return "useless";
    const { goal, seconds, best } = this;
    const values = new Map([...best.values, ...constants.map((each) => [each, value] as const)]);
    const generator = this.started.lowered(values);
    // A failure of the copy may be larger than the best so far, so the goal must not keep it yet.
    const trialGoal: Goal = { ...goal, stillFails: (test) => goal.stillFails(test, false) };
    const shrinker = new ChoiceShrinker(generator, trialGoal, seconds);
    let found;
    try {
      const same = await shrinker.replay(best.printed.choices);
      if (same && tokenCount(same) >= tokenCount(best.printed)) return "useless";
      const lists = same ? splicedChoices(best.printed.choices, same.choices.length) : [];
      const seeds = times(TRIES.seeds, (index) => seedFor(1, index));
      found = await this.firstFailure(generator, [
        ...lists.map((choices) => () => shrinker.replay(choices)),
        ...seeds.map((seed) => () => generator.printed(seed, seconds)),
      ]);
    } catch (error) {
      // With this value the copy may not build, or may look for ever for distinct numbers.
      if (!(error instanceof CannotRun || error instanceof ProblemError)) throw error;
    }
    if (!found) return "passes";
    let printed = await shrinker.withChoices(found);
    // An input from a new seed may be larger than the best only in the sizes that are random.
    if (!isSmaller(printed, best.printed)) printed = await shrinker.shrink(printed, "length");
    if (!isSmaller(printed, best.printed) || !(await goal.stillFails(generator.testOf(printed))))
      return "passes";
    this.best = { generator, values, printed };
    return "fails";
  }

  private async firstFailure(
    generator: InputGenerator,
    runs: (() => Promise<Printed | undefined>)[],
  ): Promise<Printed | undefined> {
    const { goal } = this;
    const until = this.afterShare(SHARE.copy);
    const tried = new Set<string>();
    async function ifFailing(run: (typeof runs)[number]): Promise<Printed | undefined> {
      const printed = await run();
      if (!printed || tried.has(printed.text)) return undefined;
      tried.add(printed.text);
      return (await goal.stillFails(generator.testOf(printed), false)) ? printed : undefined;
    }
    for await (const found of pMapIterable(runs, ifFailing, { concurrency: 2 }))
      if (found || goal.isOver() || performance.now() > until) return found;
    return undefined;
  }
}

export async function shrinkGenerated(
  started: StartedGenerator,
  start: GeneratedFailure,
  goal: Goal,
): Promise<Shrinking> {
  const before = performance.now();
  const printed = await new ChoiceShrinker(start.generator, goal).withChoices(start.printed);
  const seconds = 0.5 + (performance.now() - before) / 500;
  const shrinker = new GeneratorShrinker(started, { ...start, printed }, goal, seconds);

  // Shrinking the choices comes before lowering constants, because it needs no edit of the generator.
  // On an input with thousands of choices it is too slow, so there it waits until the input is shorter.
  if (printed.choices.length <= 10 * MOST_CHOICES) await shrinker.shrinkChoices("length");
  await shrinker.lowerConstants(printed.text.length);
  await shrinker.shrinkChoices("all");

  const { length } = shrinker.best.printed.choices;
  if (goal.isOver()) return "stopped";
  if (length === 1) return "no choices";
  return length <= MOST_CHOICES ? "minimal" : "large";
}
