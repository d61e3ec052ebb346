import { DOWN, type Heading, LEFT, RIGHT, UP } from "../../machine/grid.ts";
import { times } from "../../machine/collections.ts";
import type { Bound } from "../../text/bound.ts";
import { joinLines } from "../../text/lines.ts";
import type { Scanner } from "../../text/scanner.ts";
import { vocabulary } from "../../text/vocabulary.ts";

/** x runs from 1 going east, y from 1 going north. */
export interface Robot {
  x: number;
  y: number;
  heading: Heading;
}

export interface Instruction {
  /** From 1. */
  robot: number;
  action: "L" | "R" | "F";
  repeat: number;
}

/** One dataset. The statement's A is the width and B the length. */
export interface Warehouse {
  width: number;
  length: number;
  robots: Robot[];
  instructions: Instruction[];
}

function bound(what: string, min: number, max: number): Bound {
  return { what, contest: { min: 1, max: 100 }, limit: { min, max } };
}

export const SIDE = bound("a side of the warehouse", 1, 1_000);
export const ROBOTS = bound("a number of robots", 1, 10_000);
export const INSTRUCTIONS = bound("a number of instructions", 0, 1_000_000);
export const REPEAT = bound("a number of repeats", 0, 1_000_000);

const COMPASS = "NESW";
const HEADINGS = vocabulary<Heading>("a heading (N, E, S or W)", {
  N: UP,
  E: RIGHT,
  S: DOWN,
  W: LEFT,
});
const ACTIONS = vocabulary<Instruction["action"]>("an action (L, R or F)", {
  L: "L",
  R: "R",
  F: "F",
});

export function read(scanner: Scanner): Warehouse {
  const [warehouse, m] = readUpToInstructions(scanner);
  warehouse.instructions = times(m, () => readInstruction(scanner, warehouse));
  return warehouse;
}

/** Returns the warehouse, and how many instructions follow. */
export function readUpToInstructions(scanner: Scanner): [Warehouse, number] {
  const width = scanner.bounded(SIDE);
  const length = scanner.bounded(SIDE);
  const n = scanner.bounded(ROBOTS);
  const m = scanner.bounded(INSTRUCTIONS);
  const standing = new Map<number, number>();
  const robots = times(n, (i) => {
    const x = scanner.ordinal("a robot's x", width);
    const y = scanner.ordinal("a robot's y", length);
    const other = standing.get(y * width + x);
    if (other) scanner.refuse(`a free square for robot ${i + 1}`, `robot ${other} on (${x}, ${y})`);
    standing.set(y * width + x, i + 1);
    return { x, y, heading: scanner.word(HEADINGS) };
  });
  return [{ width, length, robots, instructions: [] }, m];
}

export function readInstruction(scanner: Scanner, { robots }: Warehouse): Instruction {
  const robot = scanner.ordinal("a robot's number", robots.length);
  return { robot, action: scanner.word(ACTIONS), repeat: scanner.bounded(REPEAT) };
}

export function writeInstruction({ robot, action, repeat }: Instruction): string {
  return `${robot} ${action} ${repeat}`;
}

export function write({ width, length, robots, instructions }: Warehouse): string {
  return joinLines([
    `${width} ${length}`,
    `${robots.length} ${instructions.length}`,
    ...robots.map(({ x, y, heading }) => `${x} ${y} ${COMPASS[heading]}`),
    ...instructions.map(writeInstruction),
  ]);
}
