import { ahead, EMPTY, HEADINGS } from "../../machine/grid.ts";
import { times } from "../../machine/collections.ts";
import type { Shape, Workload } from "../../machine/problem.ts";
import type { Random } from "../../machine/random.ts";
import { type Instruction, REPEAT, type Robot, SIDE, type Warehouse } from "./input.ts";
import { type Floor, start, step } from "./rules.ts";

const MOST = SIDE.contest.max;

interface Plan {
  width: number;
  length: number;
  /** No more than the squares, if that is fewer. */
  robots: number;
  instructions: number;
  /** Instructions from this index on may crash. Left to chance, the first move nearly always would. */
  recklessFrom?: number;
  longestRepeat?: number;
}

function place(random: Random, { width, length, robots }: Plan): Robot[] {
  const squares = new Set<number>();
  while (squares.size < Math.min(robots, width * length))
    squares.add(random.int(0, width * length - 1));
  return [...squares].map((i) => ({
    x: (i % width) + 1,
    y: Math.floor(i / width) + 1,
    heading: random.pick(HEADINGS),
  }));
}

function freeSquaresAhead({ grid, robots }: Floor, robot: number): number {
  for (let free = 0; ; free++) {
    const { row, column } = ahead(robots[robot - 1], free + 1);
    if (!grid.contains(row, column) || grid.get(row, column) !== EMPTY) return free;
  }
}

function nextInstruction(
  random: Random,
  floor: Floor,
  isReckless: boolean,
  longest: number,
): Instruction {
  const robot = random.int(1, floor.robots.length);
  const free = freeSquaresAhead(floor, robot);
  if (random.chance(35) || (free === 0 && !isReckless)) {
    return {
      robot,
      action: random.pick(["L", "R"] as const),
      repeat: random.int(1, random.pick([3, longest])),
    };
  }
  // Stopping just short of a crash, and only just crashing, are where programs go wrong.
  const safe = [free, random.int(1, Math.max(1, free))];
  const repeat = random.pick(
    isReckless ? [...safe, free + 1, free + 2, random.int(1, longest)] : safe,
  );
  return { robot, action: "F", repeat: Math.max(1, Math.min(repeat, REPEAT.contest.max)) };
}

function warehouse(random: Random, plan: Plan): Warehouse {
  const { width, length, instructions: count, longestRepeat = REPEAT.contest.max } = plan;
  const { recklessFrom = random.int(0, count) } = plan;
  const made: Warehouse = { width, length, robots: place(random, plan), instructions: [] };
  const floor = start(made);
  for (let i = 0; i < count; i++) {
    made.instructions.push(nextInstruction(random, floor, i >= recklessFrom, longestRepeat));
    while (step(floor) !== null);
  }
  return made;
}

/** Each of A, B, N and M anywhere from 1 to `size`. */
function anyUpTo(random: Random, size: number): Plan {
  const [width, length, robots, instructions] = times(4, () => random.int(1, size));
  return { width, length, robots, instructions };
}

export const shapes: Shape<Warehouse>[] = [
  {
    name: "tiny",
    isTiny: true,
    about: "up to 4 robots and 4 instructions on up to 4 by 4 squares",
    make: (random, size = 4) =>
      warehouse(random, {
        ...anyUpTo(random, size),
        recklessFrom: random.int(0, 1),
        longestRepeat: 5,
      }),
  },
  {
    name: "mixed",
    about: "any size, with a crash early, late or never",
    make: (random, size = MOST) => warehouse(random, anyUpTo(random, size)),
  },
  {
    name: "crowded",
    about: "a robot on about half of the squares, up to 1,000 robots whatever the size",
    make(random, size = 14) {
      const plan = anyUpTo(random, size);
      return warehouse(random, {
        ...plan,
        robots: Math.min(Math.ceil((plan.width * plan.length) / 2), SIDE.limit.max),
      });
    },
  },
  {
    name: "corridor",
    about: "one or two squares across, in either direction",
    make(random, size = MOST) {
      const narrow = { [random.pick(["width", "length"])]: random.int(1, 2) };
      return warehouse(random, { ...anyUpTo(random, size), robots: random.int(1, 4), ...narrow });
    },
  },
  {
    name: "late-crash",
    about: "few robots on long trips, safe until the last instruction",
    make(random, size = MOST) {
      const plan = anyUpTo(random, size);
      return warehouse(random, {
        ...plan,
        robots: random.int(1, 3),
        recklessFrom: plan.instructions - 1,
      });
    },
  },
  {
    name: "max",
    isLarge: true,
    about: `${MOST} robots and ${MOST} instructions on ${MOST} by ${MOST} squares`,
    make: (random, size = MOST) =>
      warehouse(random, {
        width: size,
        length: size,
        robots: size,
        instructions: size,
        recklessFrom: size - random.int(0, 10),
      }),
  },
];

export const workloads: Workload[] = [{ shape: "mixed", megabytes: 80 }];
