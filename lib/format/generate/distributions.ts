// Uniform values find few bugs. So for each dataset, each field keeps to one distribution.
import { times } from "../../machine/lists.ts";
import type { Random } from "../../machine/random.ts";
import { clamped } from "../fields.ts";

/** Gives a field's next value. `at` is how far along its list that is, from 0 up to 1. */
export type Distribution = (min: number, max: number, at: number, length: number) => number;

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

/** A rising or falling run, dense or spread over the range, perhaps with some values out of place. */
function run(random: Random): Distribution {
  const [isRising, isDense] = [random.chance(70), random.chance(50)];
  const glitches = random.pick([0, 0, 0, 2, 10, 30]);
  return (min, max, at, length) => {
    if (glitches > 0 && random.chance(glitches)) return random.int(min, max);
    const span = isDense ? Math.min(length, max - min + 1) : max - min + 1;
    const offset = Math.floor(at * span + 1e-6);
    return isRising ? min + offset : min + span - 1 - offset;
  };
}

const DISTRIBUTIONS: ((random: Random) => Distribution)[] = [
  (random) => (min, max) => random.int(min, max),
  (random) => (min, max) => random.int(min, max),
  (random) => (min, max) => fromSimplest(random, min, max, (most) => anyMagnitude(random, most)),
  (random) => {
    const width = random.pick([1, 2, 3, 10]);
    return (min, max) => fromSimplest(random, min, max, () => random.int(0, width));
  },
  (random) => {
    const width = random.pick([0, 1, 3, 10]);
    return (_, max) => max - random.int(0, width);
  },
  (random) => (min, max) => random.pick([min, min, min + 1, max - 1, max, max]),
  // A narrow band, somewhere.
  (random) => {
    const [where, width] = [random.int(0, 1e6) / 1e6, random.pick([0, 1, 2, 5])];
    return (min, max) => Math.round(min + where * (max - min)) + random.int(-width, width);
  },
  // Round numbers, and their neighbours.
  (random) => {
    const base = random.pick([2, 10]);
    const power = (most: number): number =>
      base ** random.int(0, Math.floor(Math.log(most + 1) / Math.log(base)));
    return (min, max) =>
      fromSimplest(random, min, max, power) - clamped(0, min, max) + random.pick([-1, 0, 0, 1]);
  },
  run,
  run,
];

/** Its values may stray from the range, and have to be clamped. */
export function numberDistribution(random: Random, isInList: boolean): Distribution {
  // A lone value makes no run.
  return random.pick(isInList ? DISTRIBUTIONS : DISTRIBUTIONS.slice(0, -2))(random);
}

/** Gives indexes below `count`: evenly, from a few, lopsidedly, in runs or in a repeating pattern. */
export function symbolDistribution(random: Random): (count: number) => number {
  const style = random.pick([
    "even",
    "even",
    "few",
    "lopsided",
    "lopsided",
    "first",
    "one",
    "runs",
    "pattern",
  ]);
  const rarity = random.pick([3, 10, 20, 40]);
  const favourites = times(random.int(1, 4), () => random.int(0, 1e6));
  // Running totals of the weights, which are drawn as they are first needed.
  const totals = [0];
  const lopsided = (count: number): number => {
    while (totals.length <= count) totals.push(totals[totals.length - 1] + 3 ** random.int(0, 4));
    const target = random.int(1, totals[count]);
    return totals.findIndex((total) => total >= target) - 1;
  };
  let [last, drawn] = [favourites[0], 0];
  return (count) => {
    if (style === "few") return random.pick(favourites) % count;
    if (style === "pattern") return favourites[drawn++ % favourites.length] % count;
    if (style === "even" || count > 200) return random.int(0, count - 1);
    if (style === "lopsided" || random.chance(rarity)) return (last = lopsided(count));
    return (style === "first" ? 0 : style === "one" ? favourites[0] : last) % count;
  };
}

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

/** 1 to n: shuffled, or in order one way or the other but for a few swaps. */
export function anyOrder(random: Random, n: number): number[] {
  const order = times(n, (index) => index + 1);
  if (n === 0 || random.chance(55)) return random.shuffled(order);
  if (random.chance(30)) order.reverse();
  for (let swaps = random.int(0, 3); swaps > 0; swaps--) {
    const [a, b] = times(2, () => random.int(0, n - 1));
    [order[a], order[b]] = [order[b], order[a]];
  }
  return order;
}

/** m distinct pairs of 1 to n. A connected graph starts as a path, a star or a bushy tree. */
export function anyGraph(
  random: Random,
  n: number,
  m: number,
  connected: boolean,
): [number, number][] {
  const pairs = new Map<number, [number, number]>();
  const add = (a: number, b: number): void => {
    if (a !== b && pairs.size < m) pairs.set(Math.min(a, b) * n + Math.max(a, b), [a, b]);
  };
  const reach = random.pick([0, 1, 3, n, n]);
  if (connected || random.chance(50))
    for (let v = 1; v < n; v++) add(reach === 0 ? 0 : random.int(Math.max(0, v - reach), v - 1), v);
  if (4 * m > n * (n - 1)) {
    // So dense that random pairs would mostly be taken.
    const all = times(n, (v) => times(v, (u) => [u, v])).flat();
    for (const [u, v] of random.shuffled(all)) add(u, v);
  }
  while (pairs.size < m) add(random.int(0, n - 1), random.int(0, n - 1));

  const names = anyOrder(random, n);
  const turns = random.pick([0, 50, 50, 50]);
  const edges = [...pairs.values()].map(([a, b]): [number, number] =>
    random.chance(turns) ? [names[b], names[a]] : [names[a], names[b]],
  );
  return random.chance(75) ? random.shuffled(edges) : edges;
}
