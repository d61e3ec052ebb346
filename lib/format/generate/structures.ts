// Uniform values find few bugs. So in each dataset, each field keeps to one structure: a known kind
// of hard input. docs/architecture.md says how to add one, and how to show that it earns its place.
import { sum, times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { clamped } from "../fields.ts";

/** Gives the value of a field in item `index` of `length`. The caller clamps it to the range. */
export type Values = (min: number, max: number, index: number, length: number) => number;

/** One of the keys, each as often as its weight says. */
export function pickWeighted<Key extends string>(
  random: Random,
  weights: Partial<Record<Key, number>>,
): Key {
  const entries = Object.entries(weights) as [Key, number][];
  const total = sum(entries, ([, weight]) => weight);
  let target = random.int(1, total);
  return entries.filter(([, weight]) => (target -= weight) <= 0)[0][0];
}

/** From 0 to `most`, with each order of magnitude as likely as the next. */
export function anyMagnitude(random: Random, most: number): number {
  const bits = random.int(0, Math.ceil(Math.log2(most + 1)));
  return random.int(Math.min(most, Math.floor(2 ** (bits - 1))), Math.min(most, 2 ** bits - 1));
}

/** Values at a distance from zero, or from the bound that is nearest to it. */
function fromSimplest(random: Random, distance: (most: number) => number): Values {
  return (min, max) => {
    const zero = clamped(0, min, max);
    const isDown = zero === max || (zero > min && random.chance(50));
    return isDown ? zero - distance(zero - min) : zero + distance(max - zero);
  };
}

/** A rising or falling run, dense or spread over the range, with `glitches` percent out of place. */
function run(random: Random, isRising: boolean, glitches = 0): Values {
  const isDense = random.chance(50);
  return (min, max, index, length) => {
    if (glitches > 0 && random.chance(glitches)) return random.int(min, max);
    const span = isDense ? Math.min(length, max - min + 1) : max - min + 1;
    const offset = Math.floor((index / length) * span + 1e-6);
    return isRising ? min + offset : min + span - 1 - offset;
  };
}

/** Picks a fraction once, and then gives the value that lies so far through any range. */
function anyPlace(random: Random): (min: number, max: number) => number {
  const where = random.int(0, 1e6) / (1e6 + 1);
  return (min, max) => min + Math.floor(where * (max - min + 1));
}

/** The greatest primes below the usual bounds, and the numbers there with the most divisors. */
const PRIMES = [99_991, 199_999, 999_983, 9_999_991, 999_999_937, 999_999_999_989];
const COMPOSITES = [83_160, 166_320, 720_720, 8_648_640, 735_134_400, 963_761_198_400];

/** `recent` holds the last few numbers of any field. Characters and words are numbered from 0. */
export const STRUCTURES = {
  uniform: (random) => (min, max) => random.int(min, max),
  "of every magnitude": (random) => fromSimplest(random, (most) => anyMagnitude(random, most)),
  "small values": (random) => {
    const width = random.pick([1, 2, 3, 10]);
    return fromSimplest(random, () => random.int(0, width));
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
    const power = fromSimplest(
      random,
      (most) => base ** random.int(0, Math.floor(Math.log(most + 1) / Math.log(base))),
    );
    return (min, max, ...place) =>
      power(min, max, ...place) - clamped(0, min, max) + random.pick([-1, 0, 0, 1]);
  },
  "near another number": (random, recent) => (min, max) => {
    const near = random.pick(recent) + random.pick([-1, 0, 0, 1]);
    return near >= min && near <= max && random.chance(50) ? near : random.int(min, max);
  },
  ascending: (random) => run(random, true),
  descending: (random) => run(random, false),
  "nearly sorted": (random) => run(random, random.chance(70), random.pick([2, 10, 30])),
  "all equal": anyPlace,
  "all at the lower bound": () => (min) => min,
  "all at the upper bound": () => (_, max) => max,
  "all distinct": (random) => {
    const ascending = run(random, true);
    let order: number[] = [];
    return (min, max, index, length) => {
      if (order.length !== length) order = random.shuffled(times(length, Number));
      return ascending(min, max, order[index], length);
    };
  },
  "few distinct values": (random) => {
    const places = times(random.int(2, 5), () => anyPlace(random));
    return (min, max) => random.pick(places)(min, max);
  },
  "one odd item": (random) => {
    const where = random.pick([0, 0.5, 1, 1]);
    const [isLow, isFar] = [random.chance(70), random.chance(50)];
    return (min, max, index, length) => {
      const distance = index !== Math.floor(where * (length - 1)) ? 0 : isFar ? max - min : 1;
      return isLow ? min + distance : max - distance;
    };
  },
  "a repeating pattern": (random) => {
    const places = random.chance(40)
      ? [(min: number) => min, (_: number, max: number) => max]
      : times(random.int(2, 4), () => anyPlace(random));
    let drawn = 0;
    return (min, max) => places[drawn++ % places.length](min, max);
  },
  "mostly one value": (random) => {
    const usual = random.chance(50) ? anyPlace(random) : (min: number) => min;
    const rarity = random.pick([3, 10, 20, 40]);
    return (min, max) => (random.chance(rarity) ? random.int(min, max) : usual(min, max));
  },
  "hard to factor": (random) => {
    const numbers = random.chance(60) ? PRIMES : COMPOSITES;
    return (_, max) => numbers.findLast((each) => each <= max) ?? max;
  },

  // These give the parent of vertex `max` + 1. "All at the upper bound" is a chain, and at the lower a star.
  "a binary tree": () => (min, max) => min + ((max - min) >> 1),
  "a caterpillar": () => (min, max) => max - ((max - min) % 2),
  "a chain that ends in a star": () => (min, max, _, length) => Math.min(max, min + (length >> 1)),
} satisfies Record<string, (random: Random, recent: readonly number[]) => Values>;

export type Structure = keyof typeof STRUCTURES;
type Weights = Partial<Record<Structure, number>>;

const NUMBER: Weights = {
  uniform: 2,
  "of every magnitude": 1,
  "small values": 1,
  "high values": 1,
  "low and high values": 1,
  "in a narrow band": 1,
  "round numbers and their neighbours": 1,
  "near another number": 1,
};
const LISTED: Weights = { ...NUMBER, ascending: 1, "nearly sorted": 1 };
const TREE: Weights = { "a binary tree": 1, "a caterpillar": 1, "a chain that ends in a star": 1 };

/** How often each kind of field takes each structure: usually, and when seeking a worst case. */
export const WEIGHTS = {
  single: {
    usual: NUMBER,
    worst: {
      "all at the upper bound": 7,
      uniform: 2,
      "all at the lower bound": 1,
      "hard to factor": 2,
    },
  },
  listed: {
    usual: LISTED,
    worst: {
      "all distinct": 4,
      ascending: 3,
      descending: 3,
      "one odd item": 3,
      "few distinct values": 2,
      "all at the upper bound": 2,
      "hard to factor": 2,
      "all equal": 1,
      "all at the lower bound": 1,
      "a repeating pattern": 1,
    },
  },
  distinct: { usual: LISTED, worst: { "all distinct": 3, ascending: 3, descending: 2 } },
  /** The right end of a range, which makes that widest at its bound. */
  end: {
    usual: LISTED,
    worst: { "all at the upper bound": 4, "all distinct": 2, "all at the lower bound": 1 },
  },
  symbol: {
    usual: {
      uniform: 3,
      "few distinct values": 2,
      "mostly one value": 3,
      "a repeating pattern": 1,
    },
    worst: {
      "all equal": 4,
      "one odd item": 4,
      ascending: 4,
      descending: 1,
      "a repeating pattern": 2,
      uniform: 2,
    },
  },
  parent: {
    usual: {
      ...TREE,
      "all at the upper bound": 4,
      "all at the lower bound": 4,
      "high values": 4,
      uniform: 8,
    },
    worst: {
      ...TREE,
      "all at the upper bound": 6,
      "all at the lower bound": 3,
      "high values": 1,
      uniform: 1,
    },
  },
} satisfies Record<string, Record<"usual" | "worst", Weights>>;

export type FieldKind = keyof typeof WEIGHTS;

export function anyStructure(random: Random, kind: FieldKind, isWorst: boolean): Structure {
  return pickWeighted<Structure>(random, WEIGHTS[kind][isWorst ? "worst" : "usual"]);
}

/**
 * A bigint that is at a bound, or near the limit of an integer type, or has a random number of
 * digits.
 */
export function anyBigint(random: Random, min: bigint, max: bigint, digit: () => number): bigint {
  if (random.chance(15)) return random.pick([min, min + 1n, max - 1n, max]);
  const most = String(max > -min ? max : -min).length;
  const length = random.pick([most, random.int(1, most), 1 + anyMagnitude(random, most - 1)]);
  const size = random.chance(15)
    ? 2n ** random.pick([31n, 32n, 53n, 63n, 64n]) + BigInt(random.int(-1, 1))
    : BigInt(times(length, digit).join(""));
  const value = min < 0n && random.chance(50) ? -size : size;
  return value >= min && value <= max ? value : min + (size % (max - min + 1n));
}

/** A permutation of 1 to n: shuffled, sorted or reversed except for a few swaps, or one long cycle. */
export function anyOrder(random: Random, n: number): number[] {
  const order = times(n, (index) => index + 1);
  const structure = pickWeighted(random, { shuffled: 10, sorted: 6, reversed: 3, "one cycle": 1 });
  if (n === 0 || structure === "shuffled") return random.shuffled(order);
  if (structure === "one cycle") return order.map((each) => (each % n) + 1);
  if (structure === "reversed") order.reverse();
  for (let swaps = random.pick([0, 0, 1, 2, 3]); swaps > 0; swaps--) {
    const [a, b] = times(2, () => random.int(0, n - 1));
    [order[a], order[b]] = [order[b], order[a]];
  }
  return order;
}
