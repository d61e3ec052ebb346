// Shrinks what a generator has printed: by its random choices, and by lowering its constants.
import { pMapIterable } from "p-map";
import { times } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import { CannotRun } from "../programs/command_line.ts";
import { ChoiceShrinker, isSmaller, MOST_CHOICES, tokenCount } from "./choice_passes.ts";
import { type InputGenerator, type Printed, seedFor } from "./generator.ts";
import type { Constant, LoweredValues } from "./generator_constants.ts";
import type { Goal, Shrinking } from "./input_source.ts";
import type { StartedGenerator } from "./start_generator.ts";

/** The values that are tried for a constant, in order. */
const VALUES = [2, 3, 5, 10, 30, 100, 300, 1000, 10_000];
/** Only a number of tests is lowered to 1, since many statements need a size of at least 2. */
const COUNTS_TESTS = /^(t|tt|tc|q|.*(test|case|quer).*)$/i;
/** How long each copy is searched for a failure. */
const SEARCH = { inputs: 400, milliseconds: 1000 };
/** Each copy may take a build, so no new one is started after this long. */
const LOWERING_MS = 12_000;
/** An input of so few tokens is not worth a build. */
const FEW_TOKENS = 4;

/** A failing input, and the generator or the copy of it that printed it. */
export interface GeneratedFailure {
  generator: InputGenerator;
  values: LoweredValues;
  printed: Printed;
}

class GeneratorShrinker {
  best: GeneratedFailure;
  private readonly started: StartedGenerator;
  private readonly goal: Goal;
  /** How long the generator is given. Choices or constants that it has never met may make it hang. */
  private readonly seconds: number;
  private deadline = Infinity;

  constructor(started: StartedGenerator, start: GeneratedFailure, goal: Goal, seconds: number) {
    this.started = started;
    this.best = start;
    this.goal = goal;
    this.seconds = seconds;
  }

  async shrinkChoices(which: "length" | "all"): Promise<void> {
    const { generator, printed } = this.best;
    const shrinker = new ChoiceShrinker(generator, this.goal, this.seconds);
    this.best = { ...this.best, printed: await shrinker.shrink(printed, which) };
  }

  /** First all constants together, since one may have to stay below another, and then each alone. */
  async lowerConstants(bytes: number): Promise<void> {
    this.deadline = performance.now() + LOWERING_MS;
    const valueOf = (constant: Constant): number =>
      this.best.values.get(constant) ?? constant.value;
    const { constants } = this.started;
    const named = constants.filter(({ kind }) => kind === "named" || kind === "argument");
    // A constant that is more than the input's length is a range of values, and no count.
    const isCount = (constant: Constant): boolean => valueOf(constant) <= bytes;
    const counts = named.filter(isCount);
    const loopBounds = constants.filter((each) => each.kind === "loop" && isCount(each));
    const singles = [...(counts.length > 1 ? counts : []), ...loopBounds].map((each) => [each]);
    // The ranges come last. A bug that takes two equal values needs them to be low.
    const groups = [counts, ...singles, ...(named.length > counts.length ? [named] : [])];

    for (const group of groups) {
      const isTestCount = group.length === 1 && COUNTS_TESTS.test(group[0].name ?? "");
      for (const value of isTestCount ? [1, ...VALUES] : VALUES) {
        const above = group.filter((constant) => valueOf(constant) > value);
        if (above.length === 0 || this.isDone()) break;
        const lowered = above.map((constant) => [constant, value] as const);
        if ((await this.tryCopy(new Map([...this.best.values, ...lowered]))) !== "passes") break;
      }
    }
  }

  private isDone(): boolean {
    const isSmallEnough = tokenCount(this.best.printed) <= FEW_TOKENS;
    return isSmallEnough || this.goal.isOver() || performance.now() > this.deadline;
  }

  /** Searches a copy with these values, and keeps its failure if that can be made smaller than the best. */
  private async tryCopy(values: LoweredValues): Promise<"fails" | "passes" | "no effect"> {
    const { goal, seconds, best } = this;
    const generator = this.started.lowered(values);
    const unkept: Goal = { ...goal, stillFails: (test) => goal.stillFails(test, false) };
    const shrinker = new ChoiceShrinker(generator, unkept, seconds);
    let found;
    try {
      const same = await shrinker.replay(best.printed.choices);
      if (same && tokenCount(same) >= tokenCount(best.printed)) return "no effect";
      found = await this.firstFailure(generator, same);
    } catch (error) {
      if (!(error instanceof CannotRun || error instanceof ProblemError)) throw error;
    }
    if (!found) return "passes";
    const printed = await shrinker.shrink(await shrinker.withChoices(found), "length");
    if (!isSmaller(printed, best.printed) || !(await goal.stillFails(generator.testOf(printed))))
      return "passes";
    this.best = { generator, values, printed };
    return "fails";
  }

  private async firstFailure(
    generator: InputGenerator,
    first?: Printed,
  ): Promise<Printed | undefined> {
    const { goal, seconds } = this;
    const until = performance.now() + SEARCH.milliseconds;
    const tried = new Set<string>();
    async function ifFailing(printed: Printed): Promise<Printed | undefined> {
      if (tried.has(printed.text)) return undefined;
      tried.add(printed.text);
      return (await goal.stillFails(generator.testOf(printed), false)) ? printed : undefined;
    }
    async function trySeed(seed: bigint): Promise<Printed | undefined> {
      const { text } = await generator.print(seed, { seconds, mayUseWorker: true });
      return ifFailing({ text, choices: [seed] });
    }
    if (first && (await ifFailing(first))) return first;
    const seeds = times(SEARCH.inputs, (index) => seedFor(1, index));
    for await (const found of pMapIterable(seeds, trySeed, { concurrency: 2 }))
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

  // Choices come first where they can, since their result needs no edit of the generator. On a long
  // input each of them takes too long.
  if (printed.choices.length <= 10 * MOST_CHOICES) await shrinker.shrinkChoices("length");
  await shrinker.lowerConstants(printed.text.length);
  await shrinker.shrinkChoices("all");

  const { length } = shrinker.best.printed.choices;
  if (goal.isOver()) return "stopped";
  if (length === 1) return "no choices";
  return length <= MOST_CHOICES ? "minimal" : "large";
}
