// Shrinks the random choices behind an input, as Hypothesis does, so that the result is one that the
// user's generator can print. The passes know neither its language nor the input's format.
import { pMapIterable } from "p-map";
import { numbersBelow } from "../format/shrink/binary_search.ts";
import { times } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import { Random } from "../machine/random.ts";
import { spans } from "../machine/shrink_pass.ts";
import { tokensIn } from "../text/difference.ts";
import { commonPrefix } from "../text/lines.ts";
import type { Choices, InputGenerator, Printed } from "./generator.ts";
import type { Goal } from "./input_source.ts";
import { type InputPass, runPasses } from "./shrink.ts";

/** Trying a choice costs several runs of the generator, so only this many are changed one by one. */
export const MOST_CHOICES = 100;
/**
 * These zeros follow the given choices, so that any further choices give simple values. After them
 * the engine's own numbers resume, or a loop that retries until it has distinct numbers would never
 * end.
 */
const ZEROS = times(12, () => 0n);
/** How many other seeds are tried, and how many fresh draws under each lowered count. */
const TRIES = { seeds: 100, redraws: 48 };

/** Gives what the generator prints for some choices, or nothing if it fails on them. */
type Replay = (choices: Choices) => Promise<Printed | undefined>;
type Step = (input: Printed, at: number, replay: Replay) => AsyncIterable<Choices>;

export function tokenCount({ text }: Printed): number {
  return tokensIn(text).length;
}

/** Fewer tokens, or else fewer characters, or else the earlier in the alphabet. */
export function isSmaller(a: Printed, b: Printed): boolean {
  const order = tokenCount(a) - tokenCount(b) || a.text.length - b.text.length;
  return order < 0 || (order === 0 && a.text < b.text);
}

/** The printed value that a choice stands for, counted from the low end of its range. */
interface Located {
  value: bigint;
  /** The `value` at which the generator prints 0, if its range starts below 0. */
  zero: bigint;
  choiceFor: (value: bigint) => bigint;
}

/**
 * Finds the value behind a choice. With `rand() % n` or `random() * n`, a huge choice can give a
 * small value, so the value is read from the token that changes when the choice does.
 */
async function locate({ text, choices }: Printed, at: number, replay: Replay): Promise<Located> {
  const choice = choices[at];
  const printsSame = async (other: bigint): Promise<boolean> =>
    (await replay(choices.with(at, other)))?.text === text;
  const lowest = (await replay(choices.with(at, 0n)))?.text ?? "";
  if (lowest === text) return { value: 0n, zero: 0n, choiceFor: BigInt };
  const [now, least] = [text, lowest].map(tokensIn);
  const place = commonPrefix(now, least);
  const [a, b] = [now, least].map((tokens) => tokens.at(place) ?? "");
  const areNumbers = /^-?\d+ -?\d+$/.test(`${a} ${b}`);
  const letter = commonPrefix(a, b);
  const distance = areNumbers
    ? BigInt(a) - BigInt(b)
    : BigInt(a.charCodeAt(letter) - b.charCodeAt(letter) || a.length - b.length);
  const zero = areNumbers && b.startsWith("-") ? -BigInt(b) : 0n;
  if (distance === choice) return { value: choice, zero, choiceFor: BigInt };
  for (const value of [distance, 1n, 2n, 3n])
    if (value > 0n && value < choice && (await printsSame(value)))
      return { value, zero, choiceFor: BigInt };
  if (distance <= 0n || distance > choice || !(await printsSame(choice - 1n)))
    return { value: choice, zero, choiceFor: BigInt };
  // As in `random() * n`, equal slices of the range give each value. This choice is assumed to be
  // in the middle of its slice.
  const choiceFor = (value: bigint): bigint => (choice * (2n * value + 1n)) / (2n * distance + 1n);
  return { value: distance, zero, choiceFor };
}

/** A choice is a count if lowering it changes the number of choices or of tokens. */
async function countAt(input: Printed, at: number, replay: Replay): Promise<Located | undefined> {
  const { text, choices } = input;
  if (choices[at] === 0n) return undefined;
  let lowered = await replay(choices.with(at, choices[at] - 1n));
  if (lowered?.text === text) lowered = await replay(choices.with(at, 0n));
  const sizeOf = (each?: Printed): string =>
    [each?.choices.length, tokensIn(each?.text ?? "").length].join();
  if (sizeOf(lowered) === sizeOf(input)) return undefined;
  const located = await locate(input, at, replay);
  return located.value > 0n ? located : undefined;
}

/** Delta debugging of a list: lowers its count, and deletes the choices of that many items. */
const deleteItems: Step = async function* (input, at, replay) {
  const { choices } = input;
  const count = await countAt(input, at, replay);
  if (!count) return;
  const { value, choiceFor } = count;
  const lowered = (by: number): bigint[] => choices.with(at, choiceFor(value - BigInt(by)));
  const spare = Math.min(Number(value), choices.length);
  for (const left of numbersBelow(BigInt(spare))) yield lowered(spare - Number(left));

  // Items may differ in size. The last k of them start where the generator stops with k fewer.
  const startOfLast = async (items: number): Promise<number> =>
    items > spare ? at + 1 : ((await replay(lowered(items)))?.choices.length ?? 0);
  for (const [from, to] of [[1, spare + 1], ...spans(Math.min(spare + 1, MOST_CHOICES))]) {
    const [end, start] = [await startOfLast(from), await startOfLast(to)];
    if (to - from <= spare && start > at && start < end)
      yield lowered(to - from).toSpliced(start, end - start);
  }

  // Where more follows the list, its items are taken to be of one size, and tried at every place.
  const later = choices.length - at - 1;
  for (const width of new Set([choices.length - (await startOfLast(1)), 1, 2])) {
    if (width <= 0) continue;
    for (let items = spare; items > 0; items >>= 1) {
      const stride = Math.max(items === 1 ? 1 : items * width, Math.ceil(later / MOST_CHOICES));
      for (let from = 0; from + items * width <= later; from += stride)
        yield lowered(items).toSpliced(at + 1 + from, items * width);
    }
  }
};

/** Lowers a count, and draws what follows afresh: from a few low values, from the old ones, or from all. */
const redraw: Step = async function* (input, at, replay) {
  const count = await countAt(input, at, replay);
  const later = input.choices.slice(at + 1);
  if (!count || later.length === 0) return;
  const { value, choiceFor } = count;
  const random = new Random(at);
  for (let tries = 0; tries < TRIES.redraws; tries++) {
    const lower = choiceFor(random.chance(60) ? BigInt(random.int(0, 7)) % value : value - 1n);
    const next = [
      (): bigint => BigInt(random.int(0, 2 + (tries % 5))),
      (): bigint => random.pick(later),
      (): bigint => BigInt(random.int(0, 2 ** 53 - 1)),
    ][tries % 3];
    yield [...input.choices.slice(0, at), lower, ...times(Math.min(later.length, 10_000), next)];
  }
};

function valuesNearer(zero: bigint, value: bigint): bigint[] {
  const side = value < zero ? -1n : 1n;
  return numbersBelow(side * (value - zero)).map((distance) => zero + side * distance);
}

/** Binary search on one choice. */
const lowerEach: Step = async function* (input, at, replay) {
  const { value, zero, choiceFor } = await locate(input, at, replay);
  for (const each of valuesNearer(zero, value)) yield input.choices.with(at, choiceFor(each));
};

/** Binary search on all the choices with this one's value together, for a bug that needs them equal. */
const lowerEquals: Step = async function* (input, at, replay) {
  const located: Located[] = [];
  for (let place = 0; place < Math.min(input.choices.length, MOST_CHOICES) - 1; place++)
    located.push(await locate(input, place + 1, replay));
  const { value, zero } = located[at - 1];
  // The first of the choices is the seed.
  const equals = [undefined, ...located.map((each) => (each.value === value ? each : undefined))];
  if (equals.findIndex(Boolean) !== at || equals.findLastIndex(Boolean) === at) return;
  for (const each of valuesNearer(zero, value))
    yield input.choices.map((old, place) => equals.at(place)?.choiceFor(each) ?? old);
};

/**
 * Tries other seeds, which is all that can be done if no choice was recorded. It also helps with a
 * generator that takes a size from its seed.
 */
const otherSeeds: Step = async function* ({ text, choices }, _, replay) {
  if (choices.length > 1 && (await replay(choices.with(0, choices[0] + 1n)))?.text === text) return;
  yield* times(TRIES.seeds, (seed) => choices.with(0, BigInt(seed + 1)));
};

/** Shrinks the inputs of one generator, or of one copy of it. */
export class ChoiceShrinker {
  private readonly generator: InputGenerator;
  private readonly goal: Goal;
  private readonly seconds: number | undefined;
  private readonly known = new Map<string, Promise<Printed | undefined>>();
  /** False for a generator whose output its choices do not decide. Then only its seed is changed. */
  private usesChoices = true;

  /** `seconds` is how long the generator is given for one run. */
  constructor(generator: InputGenerator, goal: Goal, seconds?: number) {
    this.generator = generator;
    this.goal = goal;
    this.seconds = seconds;
  }

  /** The same input with the choices behind it, if the generator prints it again for its seed. */
  async withChoices(printed: Printed): Promise<Printed> {
    if (printed.choices.length > 1) return printed;
    const recorded = await this.generator.record(printed.choices).catch(unlessFault);
    return recorded?.text === printed.text ? recorded : printed;
  }

  readonly replay: Replay = (choices) => {
    const { known, generator, usesChoices, seconds } = this;
    const key = choices.join();
    if (known.size * key.length > 5e7) known.clear();
    const printed =
      known.get(key) ??
      generator
        .record(choices.length > 1 ? [...choices, ...ZEROS] : choices, seconds)
        .then((each) => (usesChoices ? each : { ...each, choices }), unlessFault);
    known.set(key, printed);
    return printed;
  };

  /** Runs the passes that shorten an input, or all of them. */
  shrink(start: Printed, which: "length" | "all"): Promise<Printed> {
    this.usesChoices = start.choices.length > 1;
    const forLength = [
      this.pass("other seeds", otherSeeds, { isOnce: true, isForLength: true }),
      this.pass("delete items", deleteItems, { isForLength: true }),
      this.pass("redraw", redraw, { isForLength: true }),
    ];
    const forValues = [
      this.pass("lower equal choices", lowerEquals),
      this.pass("lower each choice", lowerEach),
    ];
    const passes = which === "all" ? [...forLength, ...forValues] : forLength;
    return runPasses(
      start,
      () => passes,
      (printed) => this.generator.testOf(printed),
      this.goal,
    );
  }

  /** The programs are run only on an output that is smaller. */
  private async *smaller(
    input: Printed,
    lists: AsyncIterable<Choices>,
  ): AsyncGenerator<Printed, void> {
    for await (const printed of pMapIterable(lists, this.replay, { concurrency: 2 })) {
      if (this.goal.isOver()) return;
      if (printed && isSmaller(printed, input)) yield printed;
    }
  }

  private pass(
    name: string,
    step: Step,
    { isOnce = false, isForLength = false } = {},
  ): InputPass<Printed> {
    // If a step has failed to shorten a list of choices, it is not tried again on a list of the
    // same length.
    const failed = new Set<string>();
    const candidates = (input: Printed, at: number): AsyncIterable<Printed> =>
      this.smaller(input, step(input, at, this.replay));
    return {
      name,
      steps: (input) =>
        times(isOnce ? 1 : Math.min(input.choices.length, MOST_CHOICES) - 1, async function* (at) {
          const key = `${at} ${input.choices.length}`;
          if (isForLength && failed.has(key)) return;
          yield* candidates(input, at + 1);
          failed.add(key);
        }),
    };
  }
}

/** For `catch`. A generator may well fail on choices that its own engine never gives it. */
function unlessFault(error: unknown): undefined {
  if (error instanceof ProblemError) return undefined;
  throw error;
}
