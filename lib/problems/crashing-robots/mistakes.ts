import { ahead, EMPTY, type Heading, turned } from "../../machine/grid.ts";
import type { Machine, Mistake } from "../../machine/problem.ts";
import { readInstruction, readUpToInstructions, type Robot, type Warehouse } from "./input.ts";
import { type Event, type Floor, start, step, WALL } from "./rules.ts";

type Variant = Partial<Machine<Warehouse, Floor, Event>>;

/** Starts each robot differently. */
function placing(change: (robot: Robot, warehouse: Warehouse) => Partial<Robot>): Variant {
  return {
    start: (warehouse) =>
      start({
        ...warehouse,
        robots: warehouse.robots.map((robot) => ({ ...robot, ...change(robot, warehouse) })),
      }),
  };
}

function northForSouth(heading: Heading): Heading {
  return heading % 2 === 0 ? turned(heading, 2) : heading;
}

/** Swaps the walls, and leaves the robots where they are, even if that is now outside. */
function startSwapped(warehouse: Warehouse): Floor {
  const { width: a, length: b } = warehouse;
  const side = Math.max(a, b);
  const floor = start({ ...warehouse, width: side, length: side });
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      if (column >= b || side - row > a) floor.grid.put(row, column, WALL);
    }
  }
  return floor;
}

/** A robot that leaves a square outside the swapped walls must not open it up. */
function stepSwapped(floor: Floor): Event | null {
  const walls = floor.robots
    .filter(({ row, column }) => floor.grid.get(row, column) === WALL)
    .map((robot) => ({ ...robot }));
  const event = step(floor);
  for (const { row, column } of walls) floor.grid.put(row, column, WALL);
  return event;
}

function jump(floor: Floor): Event | null {
  const next = floor.instructions.at(floor.started);
  if (floor.crash || next?.action !== "F") return step(floor);
  floor.started++;
  const { grid } = floor;
  const walker = floor.robots[next.robot - 1];
  grid.put(walker.row, walker.column, EMPTY);
  const { row, column } = Object.assign(walker, ahead(walker, next.repeat));
  const into = grid.contains(row, column) ? grid.put(row, column, next.robot) : WALL;
  if (into !== EMPTY) floor.crash = { robot: next.robot, into };
  return "forward";
}

/** Marks the square that a robot has left: after every square, or only where its move began. */
function leavingMarks(everySquare: boolean): Variant {
  return {
    step(floor) {
      const event = step(floor);
      if (event !== "forward") return event;
      const { robot, repeat } = floor.instructions[floor.started - 1];
      const { row, column } = ahead(floor.robots[robot - 1], -1);
      if (everySquare || floor.repeatsLeft === repeat - 1) floor.grid.put(row, column, robot);
      return event;
    },
  };
}

/** Goes on after a crash, from where `recover` leaves things. */
function carryingOn(recover: (floor: Floor, robot: number, into: number) => void): Variant {
  return {
    step(floor) {
      const earlier = floor.crash;
      Object.assign(floor, { crash: null });
      const event = step(floor);
      if (floor.crash) recover(floor, floor.crash.robot, floor.crash.into);
      floor.crash ??= earlier;
      return event;
    },
  };
}

function driveThrough({ grid, robots }: Floor, robot: number, into: number): void {
  if (into === WALL) return;
  const walker = robots[robot - 1];
  grid.put(walker.row, walker.column, EMPTY);
  const { row, column } = Object.assign(walker, ahead(walker));
  grid.put(row, column, robot);
}

export const mistakes: Mistake<Warehouse, Floor, Event>[] = [
  {
    id: "north-is-down",
    says: "lowers y to go north, but y grows going north",
    variants: [
      placing(({ y }, { length }) => ({ y: length + 1 - y })),
      placing(({ heading }) => ({ heading: northForSouth(heading) })),
    ],
  },
  {
    id: "sides-swapped",
    says: "has A and B swapped: A bounds x and B bounds y",
    variants: [{ start: startSwapped, step: stepSwapped }],
  },
  {
    id: "only-end-checked",
    says: "checks only the square where a move ends, not those on the way",
    variants: [{ step: jump }],
  },
  {
    id: "old-square-occupied",
    says: "leaves a square occupied after a robot has moved off it",
    variants: [leavingMarks(true), leavingMarks(false)],
  },
  {
    id: "last-crash-reported",
    says: "goes on after a crash and reports the last one, not the first",
    variants: [carryingOn((floor) => (floor.repeatsLeft = 0)), carryingOn(driveThrough)],
  },
  {
    id: "rest-left-unread",
    says: "stops reading a dataset at its crash, and takes the rest for the next dataset",
    variants: [
      {
        read(scanner) {
          const [warehouse, m] = readUpToInstructions(scanner);
          const floor = start(warehouse);
          while (warehouse.instructions.length < m && !floor.crash) {
            warehouse.instructions.push(readInstruction(scanner, warehouse));
            while (step(floor) !== null);
          }
          return warehouse;
        },
      },
    ],
  },
];
