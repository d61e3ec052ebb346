import { times } from "../../machine/collections.ts";
import type { Shape, Workload } from "../../machine/problem.ts";
import type { Random } from "../../machine/random.ts";
import { CARDS, type Deal, DOWN, type Flip, UP } from "./input.ts";

const { min: FEWEST, max: MOST } = CARDS.contest;

/** Random faces and flips, and every position asked for once. */
function deal(random: Random, n: number): Deal {
  // Some deals lean far to one side, which a fair coin would never do with many cards.
  const lean = (): number => random.pick([50, 50, 50, 50, 0, 10, 90, 100]);
  const up = lean();
  const left = lean();
  return {
    faces: times(n, () => (random.chance(up) ? UP : DOWN)),
    flips: times(n - 1, () => (random.chance(left) ? "L" : "R")),
    queries: random.shuffled(times(n, (i) => i + 1)),
  };
}

/** A random deal with m positions asked for, perhaps some of them twice. */
function asking(random: Random, n: number, m: number): Deal {
  return { ...deal(random, n), queries: times(m, () => random.int(1, n)) };
}

function runs(random: Random, count: number): Flip[] {
  let flip = random.pick<Flip>(["L", "R"]);
  return times(count, (i) => {
    const changes = i === count - 1 ? random.chance(50) : random.int(1, count) === 1;
    if (changes) flip = flip === "L" ? "R" : "L";
    return flip;
  });
}

export const shapes: Shape<Deal>[] = [
  {
    name: "tiny",
    isTiny: true,
    about: "2 to 5 cards, every position asked for",
    make: (random, n = random.int(FEWEST, 5)) => deal(random, n),
  },
  {
    name: "mixed",
    about: "any number of cards and of queries",
    make: (random, n = random.int(FEWEST, MOST)) => asking(random, n, random.int(1, n)),
  },
  {
    name: "runs",
    about: "long runs of one flip",
    make: (random, n = random.int(FEWEST, MOST)) => ({
      ...deal(random, n),
      flips: runs(random, n - 1),
    }),
  },
  {
    name: "zigzag",
    about: "L and R in strict alternation",
    make(random, n = random.int(FEWEST, MOST)) {
      const phase = random.int(0, 1);
      return { ...deal(random, n), flips: times(n - 1, (i) => (i % 2 === phase ? "L" : "R")) };
    },
  },
  {
    name: "max",
    isLarge: true,
    about: `${MOST} cards, every position asked for`,
    make: (random, n = MOST) => deal(random, n),
  },
  {
    name: "many-queries",
    about: "more queries than cards",
    extreme: true,
    make(random, n = random.int(FEWEST, MOST)) {
      const m = n + random.int(1, random.pick([5, 200, 2000]));
      return asking(random, n, Math.min(m, CARDS.limit.max));
    },
  },
];

export const workloads: Workload[] = [
  { shape: "mixed", megabytes: 20 },
  { shape: "mixed", megabytes: 80 },
  { shape: "mixed", megabytes: 200 },
  { shape: "max", size: 100_000 },
  { shape: "max", size: 1_000_000 },
];
