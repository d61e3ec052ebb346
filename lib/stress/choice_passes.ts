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
import type { Choices, InputGenerator } from "./generator.ts";
import type { TextDataset } from "./searchable.ts";
import type { Datasets, Goal, InputPass } from "./shrink.ts";

/** Each choice costs runs of the generator, so only the first are changed one by one. */
export const MOST_CHOICES = 100;
/** These follow a list, so that what it lacks is simple. Random choices come next, and end a retry loop. */
const ZEROS = times(12, () => 0n);
/** How many other seeds are tried, and how many fresh draws under each lowered count. */
const TRIES = { seeds: 100, redraws: 48 };

type Printed = Required<TextDataset>;
/** Gives what the generator prints for some choices, or nothing if it fails on them. */
type Replay = (choices: Choices) => Promise<Printed | undefined>;
type Step = (input: Printed, at: number, replay: Replay) => AsyncIterable<Choices>;

/** Fewer tokens, or else fewer characters, or else the earlier in the alphabet. */
function isSmaller({ text: a }: Printed, { text: b }: Printed): boolean {
  const order = tokensIn(a).length - tokensIn(b).length || a.length - b.length;
  return order < 0 || (order === 0 && a < b);
}

/** What a choice stands for, counted from the least of its range. */
interface Located {
  value: bigint;
  /** The value that prints 0, in a range that starts below it. */
  zero: bigint;
  choiceFor: (value: bigint) => bigint;
}

/** `rand() % n` and `random() * n` hide how small a value is. The token that changes with it tells. */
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
  // The range is cut into equal parts. This choice is taken to be in the middle of its part.
  const choiceFor = (value: bigint): bigint => (choice * (2n * value + 1n)) / (2n * distance + 1n);
  return { value: distance, zero, choiceFor };
}

/** A choice is a count if, once it is less, there are more or fewer choices or tokens. */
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

/** Delta debugging of what a count counts. */
const deleteItems: Step = async function* (input, at, replay) {
  const { choices } = input;
  const count = await countAt(input, at, replay);
  if (!count) return;
  const { value, choiceFor } = count;
  const lowered = (by: number): bigint[] => choices.with(at, choiceFor(value - BigInt(by)));
  const spare = Math.min(Number(value), choices.length);
  for (const left of numbersBelow(BigInt(spare))) yield lowered(spare - Number(left));

  // Items of any size: the last few start where the generator stops without them.
  const startOfLast = async (items: number): Promise<number> =>
    items > spare ? at + 1 : ((await replay(lowered(items)))?.choices.length ?? 0);
  for (const [from, to] of [[1, spare + 1], ...spans(Math.min(spare + 1, MOST_CHOICES))]) {
    const [end, start] = [await startOfLast(from), await startOfLast(to)];
    if (to - from <= spare && start > at && start < end)
      yield lowered(to - from).toSpliced(start, end - start);
  }

  // Items of one size, with more after them: any run of that length may be some.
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

/** Under a lower count, what follows is drawn afresh: from a few low values, from its own, or from all. */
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

/** The same for all the choices that equal this one. */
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

/** All there is to change where the choices are not ours. Some generators take a size from it too. */
const otherSeeds: Step = async function* ({ text, choices }, _, replay) {
  if (choices.length > 1 && (await replay(choices.with(0, choices[0] + 1n)))?.text === text) return;
  yield* times(TRIES.seeds, (seed) => choices.with(0, BigInt(seed + 1)));
};

/** `seconds` is how long the generator is given. Choices that it never met may send it into a loop. */
export function choicePasses(generator: InputGenerator, goal: Goal, seconds: number): InputPass[] {
  const known = new Map<string, Promise<Printed | undefined>>();
  const replay: Replay = (choices) => {
    const key = choices.join();
    if (known.size * key.length > 5e7) known.clear();
    const printed =
      known.get(key) ??
      generator.record([...choices, ...ZEROS], 2 * choices.length + 1000, { seconds }).then(
        ({ text, choices: taken = choices }) => ({
          text,
          choices: generator.whyNotSupplied ? [taken[0]] : taken,
        }),
        (error: unknown) => {
          if (error instanceof ProblemError) return undefined;
          throw error;
        },
      );
    known.set(key, printed);
    return printed;
  };

  /** The programs are run only on an output that is smaller. */
  async function* smaller(
    input: Printed,
    lists: AsyncIterable<Choices>,
  ): AsyncGenerator<Datasets, void> {
    for await (const printed of pMapIterable(lists, replay, { concurrency: 2 })) {
      if (goal.isOver()) return;
      if (printed && isSmaller(printed, input)) yield [printed];
    }
  }
  function pass(name: string, step: Step, { isOnce = false, isForLength = false } = {}): InputPass {
    // A pass that has failed to shorten so many choices is not tried again for simpler values.
    const failed = new Set<string>();
    return {
      name,
      steps([dataset]) {
        const input = dataset as Printed;
        const count = isOnce ? 1 : Math.min(input.choices.length, MOST_CHOICES) - 1;
        return times(count, async function* (at) {
          const key = `${at} ${input.choices.length}`;
          if (isForLength && failed.has(key)) return;
          yield* smaller(input, step(input, at + 1, replay));
          failed.add(key);
        });
      },
    };
  }
  return [
    pass("other seeds", otherSeeds, { isOnce: true }),
    pass("delete items", deleteItems, { isForLength: true }),
    pass("redraw", redraw, { isForLength: true }),
    pass("lower equal choices", lowerEquals),
    pass("lower each choice", lowerEach),
  ];
}
