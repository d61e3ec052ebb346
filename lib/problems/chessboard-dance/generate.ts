import { EMPTY, Grid, HEADINGS, type Square } from "../../machine/grid.ts";
import { times } from "../../machine/collections.ts";
import type { Shape, Workload } from "../../machine/problem.ts";
import type { Random } from "../../machine/random.ts";
import {
  type Instruction,
  INSTRUCTIONS,
  PIECES,
  type Practice,
  SIDE,
  type Turn,
  USUAL_DISTANCE,
} from "./input.ts";

const TURNS: Turn[] = ["left", "right", "back"];
const LAST = SIDE - 1;

interface Style {
  /** Betty's row, or her column. */
  line?: () => number;
  /** The chance in a hundred of a piece on a square. */
  crowding?: (square: Square, betty: Square) => number;
  distance?: () => number | bigint;
}

function practice(random: Random, instructions: number, style: Style = {}): Practice {
  const density = random.pick([5, 20, 40, 70]);
  const {
    line = () => random.int(0, LAST),
    crowding = () => density,
    distance = () => random.int(0, SIDE + 1),
  } = style;

  const betty = { row: line(), column: line(), heading: random.pick(HEADINGS) };
  const cells = times(SIDE * SIDE, (i) => {
    const square = { row: Math.floor(i / SIDE), column: i % SIDE };
    return random.chance(crowding(square, betty)) ? random.pick(PIECES).charCodeAt(0) : EMPTY;
  });
  const board = new Grid(SIDE, SIDE, cells);
  board.put(betty.row, betty.column, EMPTY);
  const instruction = (): Instruction => (random.chance(55) ? distance() : random.pick(TURNS));
  return { board, betty, script: times(instructions, instruction) };
}

/** Just around where integer types end, or of 30 digits. */
function hugeDistance(random: Random): number | bigint {
  if (random.chance(20)) return thirtyDigits(random);
  const bits = random.pick([15n, 16n, 31n, 32n, 53n, 63n, 64n]);
  const distance = 2n ** bits + BigInt(random.int(-1, 1));
  return distance <= Number.MAX_SAFE_INTEGER ? Number(distance) : distance;
}

function thirtyDigits(random: Random): bigint {
  return BigInt(times(3, () => random.int(1e9, 1e10 - 1)).join(""));
}

export const shapes: Shape<Practice>[] = [
  {
    name: "tiny",
    isTiny: true,
    about: "up to 3 short instructions, and pieces only in line with Betty",
    make: (random, size = random.int(0, 3)) =>
      practice(random, size, {
        crowding: ({ row, column }, betty) =>
          row === betty.row || column === betty.column ? 40 : 0,
        distance: () => random.int(0, 4),
      }),
  },
  {
    name: "mixed",
    about: "up to 30 instructions on sparse and crowded boards",
    make: (random, size = random.int(0, 30)) => practice(random, size),
  },
  {
    name: "full-rows",
    about: "a piece on nearly every square",
    make(random, size = random.int(1, 20)) {
      const density = random.pick([90, 100]);
      return practice(random, size, { crowding: () => density });
    },
  },
  {
    name: "edges",
    about: "Betty starts in a corner or near an edge",
    make: (random, size = random.int(0, 10)) =>
      practice(random, size, { line: () => random.pick([0, 0, 1, LAST - 1, LAST, LAST]) }),
  },
  {
    name: "distances",
    about: "moves of 0 and of several digits",
    make: (random, size = random.int(1, 12)) =>
      practice(random, size, {
        distance: () =>
          random.pick([
            0,
            random.int(10, 99),
            random.int(100, 999),
            random.pick([10, 100, 128, 256, USUAL_DISTANCE]),
          ]),
      }),
  },
  {
    name: "max",
    isLarge: true,
    about: "1,000 instructions",
    make: (random, size = INSTRUCTIONS.contest.max) => practice(random, size),
  },
  {
    name: "huge-moves",
    about: "moves around 2³¹, 2⁶⁴ and other integer limits, and of 30 digits",
    extreme: true,
    make(random, size = random.int(1, 4)) {
      const made = practice(random, size, { distance: () => hugeDistance(random) });
      return size === 0 ? made : { ...made, script: made.script.with(-1, hugeDistance(random)) };
    },
  },
];

export const workloads: Workload[] = [
  { shape: "mixed", size: 15, megabytes: 20 },
  { shape: "mixed", size: 15, megabytes: 80 },
  { shape: "mixed", size: 15, megabytes: 200 },
  { shape: "mixed", size: 100, megabytes: 80 },
];
