import { ahead, EMPTY, SparseGrid, turned, type Walker } from "../../machine/grid.ts";
import type { Output } from "../../text/output.ts";
import type { Instruction, Warehouse } from "./input.ts";

export const EVENTS = ["turn", "forward", "wall", "collision"] as const;
export type Event = (typeof EVENTS)[number];

export const WALL = -1;

export interface Floor {
  /** Each square holds the number of the robot on it. North is up, so row 0 has the largest y. */
  grid: SparseGrid;
  robots: Walker[];
  instructions: Instruction[];
  /** How many instructions have been started. */
  started: number;
  /** Of the instruction under way. */
  repeatsLeft: number;
  /** `into` is a robot's number, or WALL. */
  crash: { robot: number; into: number } | null;
}

export function start({ width, length, robots, instructions }: Warehouse): Floor {
  const grid = new SparseGrid(length, width);
  const walkers = robots.map(({ x, y, heading }) => ({ row: length - y, column: x - 1, heading }));
  walkers.forEach(({ row, column }, i) => grid.put(row, column, i + 1));
  return { grid, robots: walkers, instructions, started: 0, repeatsLeft: 0, crash: null };
}

/** One square forward, or all the turns of one instruction. The first crash ends the dataset. */
export function step(floor: Floor): Event | null {
  const { grid, instructions } = floor;
  if (floor.crash) return null;
  while (floor.repeatsLeft === 0) {
    if (floor.started === instructions.length) return null;
    floor.repeatsLeft = instructions[floor.started++].repeat;
  }
  const { robot, action } = instructions[floor.started - 1];
  const walker = floor.robots[robot - 1];

  if (action !== "F") {
    walker.heading = turned(
      walker.heading,
      action === "R" ? floor.repeatsLeft : -floor.repeatsLeft,
    );
    floor.repeatsLeft = 0;
    return "turn";
  }

  floor.repeatsLeft--;
  const { row, column } = ahead(walker);
  const into = grid.contains(row, column) ? grid.get(row, column) : WALL;
  if (into !== EMPTY) {
    floor.crash = { robot, into };
    return into === WALL ? "wall" : "collision";
  }
  grid.put(walker.row, walker.column, EMPTY);
  grid.put(row, column, robot);
  walker.row = row;
  walker.column = column;
  return "forward";
}

export function answer({ crash }: Floor, output: Output): void {
  if (!crash) output.text("OK");
  else if (crash.into === WALL)
    output.text("Robot ").number(crash.robot).text(" crashes into the wall");
  else output.text("Robot ").number(crash.robot).text(" crashes into robot ").number(crash.into);
  output.text("\n");
}
