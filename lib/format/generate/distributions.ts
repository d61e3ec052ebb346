// Uniform values find few bugs. So in each dataset, each field keeps to one distribution.
// A distribution's name says in plain words what it gives, and is shown to the user.
import { sum, times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { clamped } from "../fields.ts";

/** Gives the value of a field in item `index` of `length`. It may stray from the range. */
export type Distribution = (min: number, max: number, index: number, length: number) => number;

/** One of the keys, each as often as its weight says. */
export function pickWeighted<Key extends string>(
  random: Random,
  weights: Partial<Record<Key, number>>,
): Key {
  const entries = Object.entries(weights) as [Key, number][];
  let target = random.int(
    1,
    sum(entries, ([, weight]) => weight),
  );
  return entries.filter(([, weight]) => (target -= weight) <= 0)[0][0];
}

/** From 0 to `most`, with each order of magnitude as likely as the next. */
export function anyMagnitude(random: Random, most: number): number {
  const bits = random.int(0, Math.ceil(Math.log2(most + 1)));
  return random.int(Math.min(most, Math.floor(2 ** (bits - 1))), Math.min(most, 2 ** bits - 1));
}

function fromSimplest(
  random: Random,
  min: number,
  max: number,
  distance: (most: number) => number,
): number {
  const zero = clamped(0, min, max);
  const isDown = zero === max || (zero > min && random.chance(50));
  return isDown ? zero - distance(zero - min) : zero + distance(max - zero);
}

/** A rising or falling run, dense or spread over the range, with `glitches` percent out of place. */
function run(random: Random, isRising: boolean, glitches = 0): Distribution {
  const isDense = random.chance(50);
  return (min, max, index, length) => {
    if (glitches > 0 && random.chance(glitches)) return random.int(min, max);
    const span = isDense ? Math.min(length, max - min + 1) : max - min + 1;
    const offset = Math.floor((index / length) * span + 1e-6);
    return isRising ? min + offset : min + span - 1 - offset;
  };
}

/** Gives the same place in whatever range it is asked for. */
function anyPlace(random: Random): (min: number, max: number) => number {
  const where = random.int(0, 1e6) / (1e6 + 1);
  return (min, max) => min + Math.floor(where * (max - min + 1));
}

function oneOddItem(random: Random, usual: Distribution, odd: Distribution): Distribution {
  const where = random.pick([0, 0.5, 1, 1]);
  return (min, max, index, length) =>
    (index === Math.floor(where * (length - 1)) ? odd : usual)(min, max, index, length);
}

/** Gives `count` different values in a random order, as far as the range has them. */
function shuffledValues(random: Random, count: number): Distribution {
  const ascending = run(random, true);
  let order: number[] = [];
  return (min, max, index, length) => {
    if (order.length !== length) order = random.shuffled(times(length, (each) => each % count));
    return ascending(min, max, order[index], Math.min(count, length));
  };
}

/** The greatest primes below the usual bounds, and the numbers there with the most divisors. */
const PRIMES = [99_991, 199_999, 999_983, 9_999_991, 999_999_937, 999_999_999_989];
const COMPOSITES = [83_160, 166_320, 720_720, 8_648_640, 735_134_400, 963_761_198_400];

function greatestOf(numbers: number[]): Distribution {
  return (_, max) => numbers.findLast((each) => each <= max) ?? max;
}

/** `earlier` is a number that was drawn lately, such as the k of "k different colours". */
export const DISTRIBUTIONS = {
  uniform: (random) => (min, max) => random.int(min, max),
  "of every magnitude": (random) => (min, max) =>
    fromSimplest(random, min, max, (most) => anyMagnitude(random, most)),
  "small values": (random) => {
    const width = random.pick([1, 2, 3, 10]);
    return (min, max) => fromSimplest(random, min, max, () => random.int(0, width));
  },
  "high values": (random) => {
    const width = random.pick([0, 1, 3, 10]);
    return (_, max) => max - random.int(0, width);
  },
  "low and high values": (random) => (min, max) =>
    random.pick([min, min, min + 1, max - 1, max, max]),
  "in a narrow band": (random) => {
    const centre = anyPlace(random);
    const width = random.pick([0, 1, 2, 5]);
    return (min, max) => centre(min, max) + random.int(-width, width);
  },
  "round numbers and their neighbours": (random) => {
    const base = random.pick([2, 10]);
    const power = (most: number): number =>
      base ** random.int(0, Math.floor(Math.log(most + 1) / Math.log(base)));
    return (min, max) =>
      fromSimplest(random, min, max, power) - clamped(0, min, max) + random.pick([-1, 0, 0, 1]);
  },
  ascending: (random) => run(random, true),
  descending: (random) => run(random, false),
  "nearly sorted": (random) => run(random, random.chance(70), random.pick([2, 10, 30])),
  "rising and then falling": (random) => {
    const ascending = run(random, true);
    return (min, max, index, length) =>
      ascending(min, max, Math.min(2 * index, 2 * (length - index) - 1), length);
  },
  "all equal": anyPlace,
  "all at the lower bound": () => (min) => min,
  "all at the upper bound": () => (_, max) => max,
  "at each bound in turn": () => (min, max, index) => (index % 2 === 0 ? min : max),
  "all distinct": (random) => shuffledValues(random, Infinity),
  "few distinct values": (random, earlier) =>
    shuffledValues(random, earlier > 1 && earlier <= 100 ? earlier : random.int(2, 5)),
  "one huge item among small ones": (random) =>
    oneOddItem(
      random,
      (min) => min + random.int(0, 2),
      (_, max) => max,
    ),
  "a run with one odd item": (random) => {
    const isLow = random.chance(60);
    const usual: Distribution = (min, max) => (isLow ? min : max);
    return oneOddItem(random, usual, (min, max) => (isLow ? min + 1 : max - 1));
  },
  "a large prime": () => greatestOf(PRIMES),
  "a number with many divisors": () => greatestOf(COMPOSITES),

  // The rest are for characters and words, which are numbered from 0.
  "a few symbols": (random) => {
    const symbols = times(random.int(1, 4), () => anyPlace(random));
    return (min, max) => random.pick(symbols)(min, max);
  },
  "a repeating pattern": (random) => {
    const symbols = times(random.int(1, 4), () => anyPlace(random));
    let drawn = 0;
    return (min, max) => symbols[drawn++ % symbols.length](min, max);
  },
  "some symbols far more often": lopsided,
  "mostly the first symbol": (random) => mostly(random, () => 0),
  "mostly one symbol": (random) => mostly(random, anyPlace(random)),
  "in runs": (random) => {
    let last = 0;
    const next = mostly(random, (_, max) => Math.min(last, max));
    return (min, max, index, length) => (last = next(min, max, index, length));
  },
} satisfies Record<string, (random: Random, earlier: number) => Distribution>;

function lopsided(random: Random): Distribution {
  // Running totals of the weights, which are drawn as they are first needed.
  const totals = [0];
  return (_, max) => {
    if (max >= 200) return random.int(0, max);
    while (totals.length <= max + 1) totals.push(totals[totals.length - 1] + 3 ** random.int(0, 4));
    const target = random.int(1, totals[max + 1]);
    return totals.findIndex((total) => total >= target) - 1;
  };
}

function mostly(random: Random, usual: Distribution): Distribution {
  const rarity = random.pick([3, 10, 20, 40]);
  const other = lopsided(random);
  return (min, max, index, length) =>
    (random.chance(rarity) ? other : usual)(min, max, index, length);
}

export type Weights = Partial<Record<keyof typeof DISTRIBUTIONS, number>>;

const LONE_NUMBER: Weights = {
  uniform: 10,
  "of every magnitude": 5,
  "small values": 5,
  "high values": 5,
  "low and high values": 5,
  "in a narrow band": 5,
  "round numbers and their neighbours": 5,
};

const LISTED_NUMBER: Weights = { ...LONE_NUMBER, ascending: 4, descending: 1, "nearly sorted": 5 };

/** Further worst cases for a wide range: those of a program that looks for factors. */
export const FACTORS: Weights = { "a large prime": 1, "a number with many divisors": 1 };

/** How often each kind of field takes each distribution: usually, and when seeking a worst case. */
export const WEIGHTS: Record<
  "lone" | "listed" | "distinct" | "symbol",
  Record<"usual" | "worst", Weights>
> = {
  lone: {
    usual: LONE_NUMBER,
    worst: { "all at the upper bound": 7, uniform: 2, "all at the lower bound": 1 },
  },
  listed: {
    usual: LISTED_NUMBER,
    worst: {
      "all distinct": 4,
      ascending: 3,
      descending: 3,
      "few distinct values": 3,
      "all at the upper bound": 2,
      "one huge item among small ones": 2,
      "a run with one odd item": 2,
      "all equal": 1,
      "all at the lower bound": 1,
      "at each bound in turn": 1,
      "rising and then falling": 1,
    },
  },
  distinct: {
    usual: LISTED_NUMBER,
    worst: { "all distinct": 3, ascending: 3, descending: 2, "rising and then falling": 1 },
  },
  symbol: {
    usual: {
      uniform: 2,
      "some symbols far more often": 2,
      "a few symbols": 1,
      "mostly the first symbol": 1,
      "mostly one symbol": 1,
      "in runs": 1,
      "a repeating pattern": 1,
    },
    worst: {
      "all equal": 4,
      "a run with one odd item": 4,
      ascending: 4,
      descending: 1,
      "at each bound in turn": 1,
      "rising and then falling": 1,
      uniform: 2,
    },
  },
};

/** A whole number of any size: at an end, at the edge of an integer type, or of any length. */
export function anyBigint(
  random: Random,
  min: bigint,
  max: bigint,
  digit: (count: number) => number,
): bigint {
  if (random.chance(15)) return random.pick([min, min + 1n, max - 1n, max]);
  const most = Math.max(String(min).length, String(max).length);
  const length = random.pick([most, random.int(1, most), 1 + anyMagnitude(random, most - 1)]);
  const size = random.chance(15)
    ? 2n ** random.pick([31n, 32n, 53n, 63n, 64n]) + BigInt(random.int(-1, 1))
    : BigInt(times(length, () => digit(10)).join(""));
  const value = min < 0n && random.chance(50) ? -size : size;
  return value >= min && value <= max ? value : min + (size % (max - min + 1n));
}

/** 1 to n: shuffled, in order one way or the other but for a few swaps, or as one long cycle. */
export function anyOrder(random: Random, n: number): { structure: string; order: number[] } {
  const order = times(n, (index) => index + 1);
  const structure = pickWeighted(random, { shuffled: 10, sorted: 6, reversed: 3, "one cycle": 1 });
  if (n === 0 || structure === "shuffled") return { structure, order: random.shuffled(order) };
  if (structure === "one cycle") return { structure, order: order.map((each) => (each % n) + 1) };
  if (structure === "reversed") order.reverse();
  const swaps = random.pick([0, 0, 1, 2, 3]);
  for (let swapped = 0; swapped < swaps; swapped++) {
    const [a, b] = times(2, () => random.int(0, n - 1));
    [order[a], order[b]] = [order[b], order[a]];
  }
  return { structure: swaps > 0 ? `nearly ${structure}` : structure, order };
}
